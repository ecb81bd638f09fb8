; Without a floating-point unit, a vector trunc in a loop aborts with "Do not know how to split the result".
; RUN: llc -mtriple=aarch64_be-linux-gnu -mattr=-fp-armv8 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=0x0 -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <8 x i8> @f(<8 x i32> %a, i1 %b) {
entry:
  br label %bb1

bb1:
  %v0 = trunc <8 x i32> %a to <8 x i8>
  br i1 %b, label %bb1, label %bb2

bb2:
  ret <8 x i8> %v0
}
