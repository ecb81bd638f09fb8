; GlobalISel passes the arguments of a tailcc tail call with an i128 in other registers than the callee reads.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x1 -> ret=0x1
; compiled-with: callee0
define tailcc i32 @f(i128 %a, i32 %b) {
entry:
  %v0 = tail call tailcc i32 @callee0(i128 %a, i32 %b)
  ret i32 %v0
}

define tailcc i32 @callee0(i128 %a, i32 %b) {
entry:
  ret i32 %b
}
