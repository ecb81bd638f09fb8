; Constrained arithmetic and conversions on SVE vectors abort in vector legalization, which asks for a fixed number of lanes.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a720 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 2 x float> @llvm.experimental.constrained.fsub.nxv2f32(<vscale x 2 x float>, <vscale x 2 x float>, metadata, metadata)

; input: vscale=1 %a=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x float> @f(<vscale x 2 x float> %a) strictfp {
entry:
  %v0 = call <vscale x 2 x float> @llvm.experimental.constrained.fsub.nxv2f32(<vscale x 2 x float> %a, <vscale x 2 x float> %a, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret <vscale x 2 x float> %v0
}
