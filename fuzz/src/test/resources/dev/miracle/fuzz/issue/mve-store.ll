; FAULT: s/ xor / or /
; RUN: llc -mtriple=thumbebv8.1m.main-none-eabihf -mattr=+mve.fp %s -o -
define void @f(<4 x i32> %a, <4 x i32> %b, ptr %p) {
  %r = xor <4 x i32> %a, %b
  store <4 x i32> %r, ptr %p, align 4
  ret void
}
