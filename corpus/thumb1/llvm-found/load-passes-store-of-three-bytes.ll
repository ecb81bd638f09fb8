; DAGCombiner takes a three-byte load and a three-byte store that overlap for disjoint, and reorders them.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=mem+480 %b=<0x0,0x0,0x0,0x0> %c=mem+512 -> mem+504=000000000000000000000000 mem+736=000000000000000000000000
define void @f(ptr %a, <4 x i24> %b, ptr %c) {
entry:
  %v0 = getelementptr i8, ptr %a, i32 24
  store <4 x i24> %b, ptr %v0, align 8
  %v1 = load <4 x i24>, ptr %c, align 8
  %v2 = shufflevector <4 x i24> %v1, <4 x i24> <i24 0, i24 0, i24 0, i24 0>, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %v3 = getelementptr i8, ptr %a, i32 256
  store <4 x i24> %v2, ptr %v3
  ret void
}
