; With SVE, a masked load or store of one lane aborts with "Do not know how to scalarize".
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=mem %b=<0x0> %c=<0x0> -> ret=<0x0>
define <1 x i64> @f(ptr %a, <1 x i1> %b, <1 x i64> %c) {
entry:
  %v0 = call <1 x i64> @llvm.masked.load.v1i64.p0(ptr %a, <1 x i1> %b, <1 x i64> %c)
  ret <1 x i64> %v0
}

declare <1 x i64> @llvm.masked.load.v1i64.p0(ptr, <1 x i1>, <1 x i64>)
