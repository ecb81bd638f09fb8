; On 32-bit Arm, the part of a byval align 1 argument that goes in registers is loaded as aligned words, which faults.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=mem+411 mem+408=4a39d09c6497e84cd5f1d39afba1c44b
define void @f(ptr %a) {
entry:
  call void @external0(ptr byval({ i32, i32, i32 }) align 1 %a)
  ret void
}

declare void @external0(ptr byval({ i32, i32, i32 }) align 1)
