; GlobalISel turns x >= 0 ? x : 0 into fmax, which gives +0 for -0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x80000000 -> ret=0x80000000
define float @f(float %a) {
entry:
  %v0 = fcmp uge float %a, 0.0
  %v1 = select i1 %v0, float %a, float 0.0
  ret float %v1
}
