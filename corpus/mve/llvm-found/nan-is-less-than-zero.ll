; fcmp olt of a vector and a splat becomes MVE's vcmp lt, which holds for a NaN.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x0,0x0,0xffffffff> -> ret=0x0
define i4 @f(<4 x float> %a) {
entry:
  %v0 = fcmp olt <4 x float> %a, zeroinitializer
  %v1 = bitcast <4 x i1> %v0 to i4
  ret i4 %v1
}
