; With MVE, llvm.ldexp of <2 x double> aborts with "Do not know how to expand".
; RUN: llc -mtriple=thumbebv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbebv8.1m.main-none-eabihf"

declare <2 x double> @llvm.ldexp.v2f64.v2i32(<2 x double>, <2 x i32>)

; input: %a=<0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0>
define <2 x double> @f(<2 x double> %a, <2 x i32> %b) {
entry:
  %v0 = call <2 x double> @llvm.ldexp.v2f64.v2i32(<2 x double> %a, <2 x i32> %b)
  ret <2 x double> %v0
}
