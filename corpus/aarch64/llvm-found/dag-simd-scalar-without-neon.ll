; With -aarch64-enable-simd-scalar and -neon, i64 arithmetic still becomes NEON instructions.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+cssc,-neon -O2 -aarch64-enable-simd-scalar -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i64 @f(i64 %a) {
entry:
  %v0 = add i64 %a, %a
  %v1 = add i64 %v0, %a
  %v2 = xor i64 %v0, %v1
  %v3 = call i64 @llvm.umin.i64(i64 %a, i64 %v2)
  ret i64 %v3
}

declare i64 @llvm.umin.i64(i64, i64)
