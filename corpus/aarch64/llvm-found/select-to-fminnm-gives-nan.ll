; GlobalISel turns x < c ? x : c into fminnm, which gives a NaN in place of c for a signalling NaN.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x7ff43b6900000000 -> ret=0xc01ff23d4b9f1000
define double @f(double %a) {
entry:
  %v0 = fcmp olt double %a, 0xC01FF23D4B9F1000
  %v1 = select i1 %v0, double %a, double 0xC01FF23D4B9F1000
  ret double %v1
}
