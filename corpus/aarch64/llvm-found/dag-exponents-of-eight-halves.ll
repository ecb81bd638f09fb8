; llvm.frexp of <8 x half> takes the fractions for the exponents, and stores only half of the bytes.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare { <8 x half>, <8 x i32> } @llvm.frexp.v8f16.v8i32(<8 x half>)

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=mem -> mem=0000000000000000000000000000000000000000000000000000000000000000
define void @f(<8 x half> %a, ptr %b) {
entry:
  %v0 = call { <8 x half>, <8 x i32> } @llvm.frexp.v8f16.v8i32(<8 x half> %a)
  %v1 = extractvalue { <8 x half>, <8 x i32> } %v0, 1
  store <8 x i32> %v1, ptr %b
  ret void
}
