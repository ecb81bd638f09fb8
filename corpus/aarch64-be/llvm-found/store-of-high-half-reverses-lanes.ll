; On big-endian AArch64, the high half of a vector is stored as one 64-bit lane, which reverses its elements.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x0,0x0,0x1,0x0> %b=mem -> mem=0000000100000000
define void @f(<4 x i32> %a, ptr %b) {
entry:
  %v0 = shufflevector <4 x i32> %a, <4 x i32> zeroinitializer, <2 x i32> <i32 2, i32 3>
  store <2 x i32> %v0, ptr %b
  ret void
}
