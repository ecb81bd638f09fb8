; On big-endian AArch64, scalar llvm.clmul goes through vector bit casts that move the value out of the lane that is read.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

declare i32 @llvm.clmul.i32(i32, i32)

; input: %a=0x1 -> ret=0x1
define i32 @f(i32 %a) "target-cpu"="falkor" {
entry:
  %v0 = call i32 @llvm.clmul.i32(i32 %a, i32 %a)
  ret i32 %v0
}
