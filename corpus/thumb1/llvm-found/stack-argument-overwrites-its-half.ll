; On Thumb-1, the low half of a <2 x i16> that is passed on the stack as i32 is stored as a whole word, over the high half.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=<0x0,0x0> %b=0x0
define void @f(<2 x i16> %a, i32 %b) {
entry:
  %v0 = bitcast <2 x i16> %a to i32
  call void (...) @external0(i32 %b, i32 %b, i32 %b, i32 %b, i32 %v0)
  ret void
}

declare void @external0(...)
