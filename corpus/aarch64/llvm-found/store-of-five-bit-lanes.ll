; GlobalISel stores each lane of a <2 x i5> in a byte of its own, where the lanes have to be packed.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0> %b=mem -> mem=00
define void @f(<2 x i5> %a, ptr %b) {
entry:
  store <2 x i5> %a, ptr %b
  ret void
}
