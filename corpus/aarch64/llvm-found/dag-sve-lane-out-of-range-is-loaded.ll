; extractelement of a loaded SVE vector at index −1 becomes a load far outside the vector, which faults where the result is only poison.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 16 x i16> @llvm.vector.interleave2.nxv16i16(<vscale x 8 x i16>, <vscale x 8 x i16>)

; input: vscale=1 %a=mem %b=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,?,0x0,?,0x0,?,0x0,?,0x0,?,0x0,?,0x0,?,0x0,?>
define <vscale x 16 x i16> @f(ptr %a, <vscale x 8 x i16> %b) {
entry:
  %v0 = load <vscale x 8 x i16>, ptr %a
  %v1 = extractelement <vscale x 8 x i16> %v0, i32 -1
  %v2 = insertelement <vscale x 8 x i16> zeroinitializer, i16 %v1, i32 0
  %v3 = shufflevector <vscale x 8 x i16> %v2, <vscale x 8 x i16> zeroinitializer, <vscale x 8 x i32> zeroinitializer
  %v4 = call <vscale x 16 x i16> @llvm.vector.interleave2.nxv16i16(<vscale x 8 x i16> %b, <vscale x 8 x i16> %v3)
  ret <vscale x 16 x i16> %v4
}
