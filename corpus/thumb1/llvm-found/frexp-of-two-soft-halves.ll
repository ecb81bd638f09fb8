; Where half is not legal, llvm.frexp of <2 x half> aborts with "Do not know how to soft promote".
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

declare { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half>)

; input: -> ret={<0x0,0x0>,<0x0,0x0>}
define { <2 x half>, <2 x i32> } @f() {
entry:
  %v0 = call { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half> <half 0xH0000, half 0xH0000>)
  ret { <2 x half>, <2 x i32> } %v0
}
