; On Thumb-1, DAGCombiner does not end on a switch on (x << 1) & 610.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=0x0 -> ret=0x0
define i32 @f(i32 %a) {
entry:
  %v0 = shl i32 %a, 1
  %v1 = and i32 %v0, 610
  switch i32 %v1, label %bb2 [
    i32 3, label %bb1
    i32 0, label %bb1
  ]

bb1:
  ret i32 0

bb2:
  ret i32 0
}
