; Without NEON, a vector shift, mask and product that spread sign bits make the type legalizer die of SIGSEGV.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; It cannot be run: a vector without NEON, which LLVM passes in no one way
define <2 x i32> @f(<2 x i32> %a) {
entry:
  %v0 = ashr <2 x i32> %a, <i32 15, i32 15>
  %v1 = and <2 x i32> <i32 65537, i32 65537>, %v0
  %v2 = mul <2 x i32> %v1, <i32 65535, i32 65535>
  ret <2 x i32> %v2
}
