; On 32-bit Arm with +fullfp16, FastISel builds half instructions without their predicate operands, so fadd becomes vaddeq.f16 and fneg an illegal instruction.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mcpu=neoverse-v1 -O0 -global-isel=false -fast-isel %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0x2 %b=0x3 %c=0x4400 -> ret=0x4800
define half @f(i32 %a, i32 %b, half %c) {
entry:
  br label %bb1

bb1:
  %v0 = phi i32 [ %a, %entry ], [ %v1, %bb1 ]
  %v1 = add i32 %v0, %b
  %v2 = trunc i32 %v1 to i1
  %v3 = call half @llvm.fabs.f16(half %c)
  %v4 = fadd half %c, %v3
  br i1 %v2, label %bb1, label %bb2

bb2:
  ret half %v4
}

declare half @llvm.fabs.f16(half)
