; On big-endian MVE, the expansion of pseudo instructions does not end on a struct argument that holds <1 x i64>.
; RUN: llc -mtriple=thumbebv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbebv8.1m.main-none-eabihf"

; It cannot be run: a homogeneous aggregate of vectors that no registers hold, which LLVM passes in no one way
define <1 x i64> @f({ <1 x i64>, <4 x i16> } %a) {
entry:
  %v0 = extractvalue { <1 x i64>, <4 x i16> } %a, 0
  ret <1 x i64> %v0
}
