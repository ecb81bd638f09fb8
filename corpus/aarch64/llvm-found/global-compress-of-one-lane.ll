; With GlobalISel, llvm.experimental.vector.compress of one lane does not give that lane when its mask is true.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

declare <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32>, <1 x i1>, <1 x i32>)

; input: %a=<0x0> %b=<0x1> %c=<0x1> -> ret=<0x0>
define <1 x i32> @f(<1 x i32> %a, <1 x i1> %b, <1 x i32> %c) {
entry:
  %v0 = call <1 x i32> @llvm.experimental.vector.compress.v1i32(<1 x i32> %a, <1 x i1> %b, <1 x i32> %c)
  ret <1 x i32> %v0
}
