; llvm.experimental.vector.compress of one lane aborts with "Do not know how to scalarize".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <1 x i64> @llvm.experimental.vector.compress.v1i64(<1 x i64>, <1 x i1>, <1 x i64>)

; input: %a=<0x0> %b=<0x0> -> ret=<0x0>
define <1 x i64> @f(<1 x i64> %a, <1 x i1> %b) {
entry:
  %v0 = call <1 x i64> @llvm.experimental.vector.compress.v1i64(<1 x i64> %a, <1 x i1> %b, <1 x i64> %a)
  ret <1 x i64> %v0
}
