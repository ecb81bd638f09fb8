; uitofp of i128 to bfloat aborts with "unsupported library call operation".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define bfloat @f(i128 %a) {
entry:
  %v0 = uitofp i128 %a to bfloat
  ret bfloat %v0
}
