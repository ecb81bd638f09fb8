; GlobalISel folds llvm.powi.f128(x, 0) to the 16-bit constant 1.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

declare fp128 @llvm.powi.f128.i32(fp128, i32)

; input: %a=0x0 -> ret=0x3fff0000000000000000000000000000
define fp128 @f(fp128 %a) {
entry:
  %v0 = call fp128 @llvm.powi.f128.i32(fp128 %a, i32 0)
  ret fp128 %v0
}
