; FastISel gives x for sdiv exact x, -1.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x1 -> ret=0xffffffff
define i32 @f(i32 %a) {
entry:
  %v0 = sdiv exact i32 %a, -1
  ret i32 %v0
}
