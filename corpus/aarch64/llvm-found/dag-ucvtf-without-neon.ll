; With -neon, uitofp of a bit-cast float becomes ucvtf s0, s0, which is a NEON instruction.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a76 -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem %b=0x0 %c=0x0 -> ret=0x0 mem=00000000
define float @f(ptr %a, i32 %b, float %c) {
entry:
  %v0 = atomicrmw xchg ptr %a, i32 %b monotonic, align 4
  %v1 = bitcast float %c to i32
  %v2 = uitofp i32 %v1 to float
  ret float %v2
}
