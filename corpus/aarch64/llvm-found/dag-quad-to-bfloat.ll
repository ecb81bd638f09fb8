; fptrunc of fp128 to bfloat aborts with "Cannot select" at scalar_to_vector.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define bfloat @f(fp128 %a) {
entry:
  %v0 = fptrunc fp128 %a to bfloat
  ret bfloat %v0
}
