; With an SVE2 processor and -neon, selection dies of SIGTRAP on fixed-length vectors.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-x925 -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; It cannot be run: a vector without NEON, which LLVM passes in no one way
define <2 x i32> @f(<2 x i64> %a) {
entry:
  %v0 = trunc <2 x i64> %a to <2 x i32>
  ret <2 x i32> %v0
}
