; An and that zero-extends a masked load is folded into the load, and the pass-through lanes keep their high bits.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 2 x i32> @llvm.masked.load.nxv2i32.p0(ptr, <vscale x 2 x i1>, <vscale x 2 x i32>)

; input: vscale=1 %a=mem %b=<0x0,0x0> %c=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x float> @f(ptr %a, <vscale x 2 x i1> %b, <vscale x 2 x i32> %c) {
entry:
  %v0 = call <vscale x 2 x i32> @llvm.masked.load.nxv2i32.p0(ptr %a, <vscale x 2 x i1> %b, <vscale x 2 x i32> %c)
  %v1 = uitofp <vscale x 2 x i32> %v0 to <vscale x 2 x float>
  ret <vscale x 2 x float> %v1
}
