; a > c || b > c becomes a comparison of fmaxnm(a, b), which is false when one of them is a signalling NaN.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=0x3f800000 %b=0x0 %c=0xffa70000 -> ret=0x1
define i1 @f(float %a, float %b, float %c) {
entry:
  %v0 = fcmp ogt float %a, %b
  %v1 = fcmp ogt float %c, %b
  %v2 = or i1 %v0, %v1
  ret i1 %v2
}
