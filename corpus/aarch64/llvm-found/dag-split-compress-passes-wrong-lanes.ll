; When llvm.experimental.vector.compress is split, the original mask picks the pass-through lanes, so lanes after the compressed ones hold garbage.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a520 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 4 x i64> @llvm.experimental.vector.compress.nxv4i64(<vscale x 4 x i64>, <vscale x 4 x i1>, <vscale x 4 x i64>)

; input: vscale=1 %a=<0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x1> -> ret=<0x0,0x0,0x0,0x0>
define <vscale x 4 x i64> @f(<vscale x 4 x i64> %a, <vscale x 4 x i1> %b) {
entry:
  %v0 = call <vscale x 4 x i64> @llvm.experimental.vector.compress.nxv4i64(<vscale x 4 x i64> %a, <vscale x 4 x i1> %b, <vscale x 4 x i64> %a)
  ret <vscale x 4 x i64> %v0
}
