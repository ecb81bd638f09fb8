; With MVE, llvm.frexp of <2 x double> aborts with "Do not know how to expand".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

declare { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double>)

; input: %a=<0x0,0x0> -> ret={<0x0,0x0>,<0x0,0x0>}
define { <2 x double>, <2 x i32> } @f(<2 x double> %a) {
entry:
  %v0 = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %a)
  ret { <2 x double>, <2 x i32> } %v0
}
