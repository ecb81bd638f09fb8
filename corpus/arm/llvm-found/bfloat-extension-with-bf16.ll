; On 32-bit Arm with +bf16, bfloat is legal but its conversions, comparisons and arithmetic have no lowering, so llc aborts or does not end.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mcpu=neoverse-v1 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0x0 -> ret=0x0
define float @f(bfloat %a) {
entry:
  %v0 = fpext bfloat %a to float
  ret float %v0
}
