; GlobalISel's legalizer does not end on joining two <3 x i32>.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0> %b=<0x0,0x0,0x0> %c=mem -> mem=000000000000000000000000000000000000000000000000
define void @f(<2 x i32> %a, <3 x i32> %b, ptr %c) {
entry:
  %v0 = shufflevector <2 x i32> %a, <2 x i32> zeroinitializer, <3 x i32> zeroinitializer
  %v1 = shufflevector <3 x i32> %b, <3 x i32> %v0, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  store <6 x i32> %v1, ptr %c
  ret void
}
