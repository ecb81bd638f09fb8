; The high product of two <vscale x 8 x i32>, one with an inserted subvector, leaves the upper half of its lanes undefined.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 8 x i32> @llvm.vector.insert.nxv8i32.v2i32(<vscale x 8 x i32>, <2 x i32>, i64)

; input: vscale=1 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <vscale x 8 x i64> @f(<vscale x 8 x i32> %a, <2 x i32> %b) {
entry:
  %v0 = zext <vscale x 8 x i32> %a to <vscale x 8 x i64>
  %v1 = call <vscale x 8 x i32> @llvm.vector.insert.nxv8i32.v2i32(<vscale x 8 x i32> shufflevector (<vscale x 8 x i32> insertelement (<vscale x 8 x i32> poison, i32 1, i32 0), <vscale x 8 x i32> poison, <vscale x 8 x i32> zeroinitializer), <2 x i32> %b, i64 0)
  %v2 = zext <vscale x 8 x i32> %v1 to <vscale x 8 x i64>
  %v3 = mul <vscale x 8 x i64> %v0, %v2
  %v4 = lshr <vscale x 8 x i64> %v3, shufflevector (<vscale x 8 x i64> insertelement (<vscale x 8 x i64> poison, i64 32, i32 0), <vscale x 8 x i64> poison, <vscale x 8 x i32> zeroinitializer)
  ret <vscale x 8 x i64> %v4
}
