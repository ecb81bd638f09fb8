; insertelement into an MVE predicate at a variable index ignores the index and overwrites a whole byte.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x1 %b=0x1 -> ret=0x2
define i16 @f(i1 %a, i32 %b) {
entry:
  %v0 = insertelement <16 x i1> <i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false>, i1 %a, i32 %b
  %v1 = bitcast <16 x i1> %v0 to i16
  ret i16 %v1
}
