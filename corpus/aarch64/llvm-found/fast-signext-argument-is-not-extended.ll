; FastISel drops the extension to i64 of a signext or zeroext argument, though callers extend it only to 32 bits.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i64 @f(i32 signext %a) {
entry:
  %v0 = sext i32 %a to i64
  ret i64 %v0
}
