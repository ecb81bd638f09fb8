; An SVE splice whose second operand is poison is folded to its first operand, though it has to move lanes.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x3f800000> -> ret=<0x3f800000,?>
define <vscale x 2 x float> @f(<vscale x 2 x float> %a) {
entry:
  %v0 = call <vscale x 2 x float> @llvm.vector.splice.nxv2f32(<vscale x 2 x float> %a, <vscale x 2 x float> poison, i32 -1)
  ret <vscale x 2 x float> %v0
}

declare <vscale x 2 x float> @llvm.vector.splice.nxv2f32(<vscale x 2 x float>, <vscale x 2 x float>, i32)
