; An fmul without contract is fused into an fadd that has it.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x40000001 -> ret=0x40c00002
define float @f(float %a) {
entry:
  %v0 = fmul float %a, %a
  %v1 = fadd contract float %a, %v0
  ret float %v1
}
