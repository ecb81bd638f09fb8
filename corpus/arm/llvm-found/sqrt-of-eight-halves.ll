; On 32-bit Arm with +fullfp16, llvm.sqrt of a vector of half aborts with "Cannot select".
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mcpu=cortex-a76 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

declare <8 x half> @llvm.sqrt.v8f16(<8 x half>)

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <8 x half> @f(<8 x half> %a) {
entry:
  %v0 = call <8 x half> @llvm.sqrt.v8f16(<8 x half> %a)
  ret <8 x half> %v0
}
