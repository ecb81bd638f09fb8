; On 32-bit Arm with 16-bit floats, DAGCombiner does not end on a rounded bfloat that is both stored and used.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 %b=mem -> ret=0x0 mem=0000
define bfloat @f(bfloat %a, ptr %b) {
entry:
  %v0 = fadd bfloat %a, %a
  store bfloat %v0, ptr %b
  ret bfloat %v0
}
