; speculative_load_hardening takes the cbnz in a cmpxchg of i128 for a branch on the flags, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -verify-machineinstrs -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem+400 %b=0x3d14d97d804a36ad mem+408=0000000000000000 mem+400=ad364a807dd9143d -> mem+400=ad364a807dd9143d0000000000000000
define void @f(ptr %a, i128 %b) speculative_load_hardening {
entry:
  %v0 = cmpxchg ptr %a, i128 %b, i128 %b monotonic monotonic, align 16
  ret void
}
