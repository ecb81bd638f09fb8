; With MVE, llvm.pext.v2i64 aborts with "Cannot select" at a bitcast to f64.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x0> -> ret=<0x0,0x0>
define <2 x i64> @f(<2 x i64> %a) {
entry:
  %v0 = call <2 x i64> @llvm.pext.v2i64(<2 x i64> %a, <2 x i64> %a)
  ret <2 x i64> %v0
}

declare <2 x i64> @llvm.pext.v2i64(<2 x i64>, <2 x i64>)
