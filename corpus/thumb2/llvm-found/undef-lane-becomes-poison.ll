; A shufflevector lane from an undef operand is treated as poison, so its or with all ones gives garbage.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: %a=<0x0,0x0,0x0,0xffffffff,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0xffffffff,0x0,0x0,0x0,0x0>
define <8 x i32> @f(<8 x i32> %a) {
entry:
  %v0 = shufflevector <8 x i32> %a, <8 x i32> undef, <8 x i32> <i32 0, i32 0, i32 0, i32 15, i32 0, i32 0, i32 0, i32 0>
  %v1 = or <8 x i32> %v0, %a
  ret <8 x i32> %v1
}
