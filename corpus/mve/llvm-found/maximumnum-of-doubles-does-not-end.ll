; With MVE, selection does not end on llvm.maximumnum.v2f64.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

declare <2 x double> @llvm.maximumnum.v2f64(<2 x double>, <2 x double>)

; input: %a=<0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0>
define <2 x double> @f(<2 x double> %a, <2 x double> %b) {
entry:
  %v0 = call <2 x double> @llvm.maximumnum.v2f64(<2 x double> %a, <2 x double> %b)
  ret <2 x double> %v0
}
