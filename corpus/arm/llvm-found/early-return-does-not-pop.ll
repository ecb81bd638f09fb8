; Shrink-wrapping leaves a return of a tailcc or swifttailcc function without the pop of its stack arguments.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0x0 %b=0x0 %c=0x0 %d=0x0 %e=0x0 -> ret=0x0
define tailcc i32 @f(i1 %a, i32 %b, i32 %c, i32 %d, i32 %e) {
entry:
  br i1 %a, label %bb2, label %bb1

bb1:
  ret i32 0

bb2:
  %v0 = phi i32 [ %e, %entry ]
  ret i32 %v0
}
