; With MVE, selection does not end on llvm.frexp of <2 x half>.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

declare { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half>)

; input: %a=<0x0,0x0> -> ret={<0x0,0x0>,<0x0,0x0>}
define { <2 x half>, <2 x i32> } @f(<2 x half> %a) {
entry:
  %v0 = call { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half> %a)
  ret { <2 x half>, <2 x i32> } %v0
}
