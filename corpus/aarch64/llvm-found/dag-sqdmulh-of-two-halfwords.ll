; A saturating doubling product of <2 x i16> becomes sqdmulh on 32-bit lanes, which shifts by 31 in place of 15.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>)

; input: %a=<0xff,0xff> -> ret=<0x1,0x1>
define <2 x i16> @f(<2 x i16> %a) {
entry:
  %v0 = sext <2 x i16> %a to <2 x i32>
  %v1 = sext <2 x i16> %a to <2 x i32>
  %v2 = mul <2 x i32> %v0, %v1
  %v3 = ashr <2 x i32> %v2, <i32 15, i32 15>
  %v4 = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %v3, <2 x i32> <i32 32767, i32 32767>)
  %v5 = trunc <2 x i32> %v4 to <2 x i16>
  ret <2 x i16> %v5
}
