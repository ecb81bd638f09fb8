; Without a vector unit, llvm.experimental.vector.match aborts with "Do not know how to scalarize".
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: %a=<0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0>
define <2 x i1> @f(<2 x i32> %a, <2 x i1> %b) {
entry:
  %v0 = call <2 x i1> @llvm.experimental.vector.match.v2i32.v2i32(<2 x i32> %a, <2 x i32> %a, <2 x i1> %b)
  ret <2 x i1> %v0
}

declare <2 x i1> @llvm.experimental.vector.match.v2i32.v2i32(<2 x i32>, <2 x i32>, <2 x i1>)
