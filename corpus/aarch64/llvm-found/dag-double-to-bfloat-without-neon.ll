; With -neon, fptrunc of double to bfloat aborts with "Cannot select" at FCVTXN.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-neon -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define bfloat @f(double %a) {
entry:
  %v0 = fptrunc double %a to bfloat
  ret bfloat %v0
}
