; An unsigned absolute difference is expanded as a signed abs of the difference, so the distance from 0 to all ones is 1.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0xffffffff
define i32 @f(i32 %a) {
entry:
  %v0 = call i32 @llvm.umax.i32(i32 -1, i32 %a)
  %v1 = call i32 @llvm.umin.i32(i32 -1, i32 %a)
  %v2 = sub i32 %v0, %v1
  ret i32 %v2
}

declare i32 @llvm.umax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
