; Shrink-wrapping leaves a return of a tailcc or swifttailcc function without the pop of its stack arguments.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x0 %c=0x0 %d=0xffffffff %e=0x0 -> ret=0x0
define swifttailcc i32 @f(i32 %a, i128 %b, i32 %c, i128 %d, i32 %e) {
entry:
  %v0 = icmp slt i128 2147483647, %d
  br i1 %v0, label %bb1, label %bb2

bb1:
  ret i32 0

bb2:
  %v1 = phi i32 [ %e, %entry ]
  ret i32 %v1
}
