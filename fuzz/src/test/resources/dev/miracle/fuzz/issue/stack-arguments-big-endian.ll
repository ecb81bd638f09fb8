; FAULT: s/fadd/fsub/
; RUN: llc -mtriple=armebv7a-linux-gnueabihf %s -o -
define double @f(i64 %a, i64 %b, i32 %c, float %x, double %y) {
  %wide = sitofp i32 %c to double
  %sum = fadd double %wide, %y
  ret double %sum
}
