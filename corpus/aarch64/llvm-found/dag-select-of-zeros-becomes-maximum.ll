; SelectionDAG takes 0.0 > -0.0 ? 0.0 : -0.0 for a maximum, which gives +0 where the select gives −0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: -> ret=0x80000000
define float @f() {
entry:
  %v0 = fcmp ogt float 0.0, -0.0
  %v1 = select i1 %v0, float 0.0, float -0.0
  ret float %v1
}
