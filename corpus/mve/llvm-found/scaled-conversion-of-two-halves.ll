; With MVE, sitofp to <2 x half> and a division by 2 become a fixed-point vcvt that divides by 2,048.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x1> -> ret=<0x0,0x3800>
define <2 x half> @f(<2 x i16> %a) {
entry:
  %v0 = sitofp <2 x i16> %a to <2 x half>
  %v1 = fdiv <2 x half> %v0, <half 0xH4000, half 0xH4000>
  ret <2 x half> %v1
}
