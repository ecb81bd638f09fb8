; Without a vector unit, llvm.vector.partial.reduce.add aborts with "Do not know how to scalarize".
; RUN: llc -mtriple=aarch64_be-linux-gnu -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; It cannot be run: a vector without NEON, which LLVM passes in no one way
define <2 x i32> @f(<2 x i32> %a) {
entry:
  %v0 = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v2i32(<2 x i32> %a, <2 x i32> %a)
  ret <2 x i32> %v0
}

declare <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v2i32(<2 x i32>, <2 x i32>)
