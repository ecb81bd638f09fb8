; With MVE, an argument of <2 x i1> or <4 x i1> aborts with "unable to allocate function argument".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; It cannot be run: a predicate of MVE as an argument or a result
define void @f(<2 x i1> %a) {
entry:
  ret void
}
