; With +fullfp16 and -neon, llvm.fptosi.sat.i16.f16 aborts with "Cannot select" at FCVTZS_HALF.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=apple-m1 -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i16 @f(half %a) {
entry:
  %v0 = call i16 @llvm.fptosi.sat.i16.f16(half %a)
  ret i16 %v0
}

declare i16 @llvm.fptosi.sat.i16.f16(half)
