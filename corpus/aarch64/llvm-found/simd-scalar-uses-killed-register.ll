; With -aarch64-enable-simd-scalar, a chain of i64 sums uses a killed register, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -aarch64-enable-simd-scalar -verify-machineinstrs -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i64 @f(i64 %a) {
entry:
  %v0 = add i64 %a, %a
  %v1 = add i64 %a, %v0
  %v2 = add i64 %v0, %v1
  ret i64 %v2
}
