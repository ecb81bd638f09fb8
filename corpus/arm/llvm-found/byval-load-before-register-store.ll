; On 32-bit Arm, the scheduler moves a load from a byval argument before the store that puts its registers on the stack.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0x0 %b=bytes:000000 -> ret=0x0
define i8 @f(i32 %a, ptr byval([3 x i8]) %b) "target-cpu"="cortex-a53" {
entry:
  %v0 = getelementptr i8, ptr %b, i32 1
  %v1 = load i8, ptr %v0
  ret i8 %v1
}
