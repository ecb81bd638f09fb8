; With MVE, fptoui to i1 lanes becomes a comparison with 0, so a fraction below 1 gives 1.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x20000000> -> ret=0x0
define i2 @f(<2 x float> %a) {
entry:
  %v0 = fptoui <2 x float> %a to <2 x i1>
  %v1 = bitcast <2 x i1> %v0 to i2
  ret i2 %v1
}
