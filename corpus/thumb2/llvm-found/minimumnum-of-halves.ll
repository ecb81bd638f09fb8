; On 32-bit Arm with +fullfp16, the expansion of pseudo instructions does not end on llvm.minimumnum.f16.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+fullfp16 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: %a=0x0 -> ret=0x0
define half @f(half %a) {
entry:
  %v0 = call half @llvm.minimumnum.f16(half %a, half %a)
  ret half %v0
}

declare half @llvm.minimumnum.f16(half, half)
