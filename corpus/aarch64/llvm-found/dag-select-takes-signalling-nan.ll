; A `select nnan` on a comparison becomes `fmaxnm`, which gives a NaN when the operand that is not chosen is a signalling one.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x7f868000 -> ret=0x0
define float @f(float %a, float %b) {
entry:
  %v0 = fcmp olt float %a, %b
  %v1 = select nnan i1 %v0, float %b, float %a
  ret float %v1
}
