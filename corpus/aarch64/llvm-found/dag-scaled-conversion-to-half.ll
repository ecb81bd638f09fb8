; uitofp to half and a division by a power of two become one fixed-point ucvtf, which stays finite where the conversion overflows.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=ampere1 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0xffff -> ret=0x7c00
define half @f(i16 %a) {
entry:
  %v0 = uitofp i16 %a to half
  %v1 = fdiv half %v0, 0xH4000
  ret half %v1
}
