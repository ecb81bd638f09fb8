; With fixed-length SVE, llvm.experimental.constrained.fptrunc of <8 x float> aborts with "Cannot select" at strict_fp_round.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <8 x half> @llvm.experimental.constrained.fptrunc.v8f16.v8f32(<8 x float>, metadata, metadata)

; input: vscale=4 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <8 x half> @f(<8 x float> %a) vscale_range(4,4) strictfp {
entry:
  %v0 = call <8 x half> @llvm.experimental.constrained.fptrunc.v8f16.v8f32(<8 x float> %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret <8 x half> %v0
}
