; An SVE splice by the whole length of the vector becomes an ext whose index is out of range, which gives the first operand in place of the second.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2-bitperm -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 4 x i32> @llvm.vector.splice.nxv4i32(<vscale x 4 x i32>, <vscale x 4 x i32>, i32)

; input: vscale=1 %a=<0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x1,0x1> -> ret=<0x0,0x0,0x1,0x1>
define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) {
entry:
  %v0 = call <vscale x 4 x i32> @llvm.vector.splice.nxv4i32(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b, i32 4)
  ret <vscale x 4 x i32> %v0
}
