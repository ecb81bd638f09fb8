; GlobalISel turns mul nuw x, -1 into a negation that keeps nuw, so mul nuw i1 x, true is taken for 0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x1 -> ret=0x0
define i1 @f(i1 %a) {
entry:
  %v0 = mul nuw i1 %a, true
  %v1 = icmp eq i1 %v0, false
  ret i1 %v1
}
