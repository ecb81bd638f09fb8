; The type legalizer dies of SIGSEGV on llvm.ldexp of <1 x half>.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0> %b=<0x0> -> ret=<0x0>
define <1 x half> @f(<1 x half> %a, <1 x i32> %b) {
entry:
  %v0 = call <1 x half> @llvm.ldexp.v1f16.v1i32(<1 x half> %a, <1 x i32> %b)
  ret <1 x half> %v0
}

declare <1 x half> @llvm.ldexp.v1f16.v1i32(<1 x half>, <1 x i32>)
