; llvm.experimental.vector.compress of floats with a constant splat to pass through aborts with "Cannot select" at an integer constant of float type.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0>
define <2 x double> @f(<2 x double> %a, <2 x i1> %b) {
entry:
  %v0 = call <2 x double> @llvm.experimental.vector.compress.v2f64(<2 x double> %a, <2 x i1> %b, <2 x double> <double 0.0, double 0.0>)
  ret <2 x double> %v0
}

declare <2 x double> @llvm.experimental.vector.compress.v2f64(<2 x double>, <2 x i1>, <2 x double>)
