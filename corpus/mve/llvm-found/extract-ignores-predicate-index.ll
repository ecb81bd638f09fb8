; extractelement from an MVE predicate at a variable index ignores the index.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x2 -> ret=0x1
define i1 @f(i32 %a) {
entry:
  %v0 = extractelement <4 x i1> <i1 false, i1 false, i1 true, i1 false>, i32 %a
  ret i1 %v0
}
