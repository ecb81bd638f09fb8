; With MVE, llvm.vector.insert of <2 x i1> into <4 x i1> aborts with "Cannot select" at insert_subvector.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

declare <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1>, <2 x i1>, i64)

; input: %a=<0x0,0x0> -> ret=0x0
define i4 @f(<2 x i32> %a) {
entry:
  %v0 = trunc <2 x i32> %a to <2 x i1>
  %v1 = call <4 x i1> @llvm.vector.insert.v4i1.v2i1(<4 x i1> <i1 false, i1 false, i1 false, i1 false>, <2 x i1> %v0, i64 0)
  %v2 = shufflevector <4 x i1> %v1, <4 x i1> %v1, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %v3 = bitcast <4 x i1> %v2 to i4
  ret i4 %v3
}
