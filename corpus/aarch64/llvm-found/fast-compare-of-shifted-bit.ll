; FastISel folds a shift of an i1 by 0 into a comparison without extending the shifted operand.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x1
define i32 @f(i1 %a) {
entry:
  %v0 = shl i1 %a, false
  %v1 = icmp eq i1 %a, %v0
  %v2 = zext i1 %v1 to i32
  ret i32 %v2
}
