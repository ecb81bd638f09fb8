; DAGCombiner folds llvm.experimental.vector.compress to its pass-through vector when a mask with a true lane becomes constant during selection.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1>, <2 x i1>, i64)
declare <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32>, <4 x i1>, <4 x i32>)

; input: %a=<0x1,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0>
define <4 x i32> @f(<4 x i32> %a) {
entry:
  %v0 = call <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1> <i1 false, i1 false, i1 false, i1 true>, <2 x i1> <i1 false, i1 false>, i64 0)
  %v1 = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %a, <4 x i1> %v0, <4 x i32> %a)
  ret <4 x i32> %v1
}
