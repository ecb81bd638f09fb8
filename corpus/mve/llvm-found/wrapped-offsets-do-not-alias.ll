; On 32-bit targets, DAGCombiner adds constant offsets in 64 bits, so it reorders accesses to one address whose offsets wrap.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 %b=mem -> ret=0x0 mem=00000000
define i32 @f(i32 %a, ptr %b) {
entry:
  store i32 %a, ptr %b
  %v0 = getelementptr i8, ptr %b, i32 -2147483648
  %v1 = getelementptr i8, ptr %v0, i32 -2147483648
  %v2 = load i32, ptr %v1
  ret i32 %v2
}
