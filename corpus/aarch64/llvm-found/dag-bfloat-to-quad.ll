; fpext of bfloat to fp128 aborts with "Cannot select" at bf16_to_fp.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define fp128 @f(bfloat %a) {
entry:
  %v0 = fpext bfloat %a to fp128
  ret fp128 %v0
}
