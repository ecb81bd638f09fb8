; With GlobalISel, a call with a returned float argument does not define s0 for its result, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -verify-machineinstrs -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0
define void @f(float %a) {
entry:
  %v0 = call float @external0(float %a)
  ret void
}

declare float @external0(float returned)
