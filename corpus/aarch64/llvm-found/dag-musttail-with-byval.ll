; On AArch64, a musttail call with a byval argument aborts with "failed to perform tail call elimination".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=bytes:00000000 %b=0x0 %c=0x0 %d=0x0 %e=0x0 %f=0x0 %g=mem %h=0x0 -> ret=0x52f6ab28
define i32 @f(ptr byval(i32) %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, ptr %g, i32 %h) {
entry:
  %v0 = musttail call i32 @external0(ptr byval(i32) %a, i32 0, i32 %b, i32 0, i32 %c, i32 0, ptr null, i32 0)
  ret i32 %v0
}

declare i32 @external0(ptr byval(i32), i32, i32, i32, i32, i32, ptr, i32)
