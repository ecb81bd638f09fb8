; GlobalISel checks the range of a jump table for an i128 switch on the low 64 bits only.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0xffffffffffffffffff00000000000001 %b=0x1 %c=0x0 -> ret=0x1
define i32 @f(i128 %a, i32 %b, i32 %c) minsize {
entry:
  switch i128 %a, label %bb3 [
    i128 604462837749720549425152, label %bb1
    i128 604462837749720549425153, label %bb2
    i128 604462837749720549425155, label %bb1
    i128 604462837749720549425158, label %bb1
  ]

bb1:
  ret i32 0

bb2:
  br label %bb3

bb3:
  %v0 = phi i32 [ %b, %entry ], [ %c, %bb2 ]
  ret i32 %v0
}
