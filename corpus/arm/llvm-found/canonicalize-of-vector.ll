; With NEON or MVE on 32-bit Arm, llvm.canonicalize of a vector aborts with "Cannot select".
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mcpu=cortex-a53 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

declare <4 x float> @llvm.canonicalize.v4f32(<4 x float>)

; input: %a=<0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0>
define <4 x float> @f(<4 x float> %a) {
entry:
  %v0 = call <4 x float> @llvm.canonicalize.v4f32(<4 x float> %a)
  ret <4 x float> %v0
}
