; With +mve but no +mve.fp, fadd of <4 x half> and a constant aborts with "Do not know how to soft promote".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x0,0x0,0x0> -> ret=<0x0,0x3c00,0x0,0x0>
define <4 x half> @f(<4 x half> %a) {
entry:
  %v0 = fadd <4 x half> %a, <half 0xH0000, half 0xH3C00, half 0xH0000, half 0xH0000>
  ret <4 x half> %v0
}
