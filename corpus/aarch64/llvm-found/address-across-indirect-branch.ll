; codegenprepare does not end on two getelementptrs of an alloca on either side of an indirectbr.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

@g0 = constant [2 x ptr] [ptr blockaddress(@f, %bb1), ptr blockaddress(@f, %bb2)], align 8

; input: %a=0x0 %b=mem -> ret=0x0
define i32 @f(i8 %a, ptr %b) {
entry:
  %v0 = alloca float
  %v1 = load ptr, ptr @g0
  %v2 = getelementptr i8, ptr %v0, i64 1
  indirectbr ptr %v1, [label %bb1, label %bb2]

bb1:
  ret i32 0

bb2:
  %v3 = getelementptr i8, ptr %v2, i32 1
  %v4 = load float, ptr %v3
  %v5 = getelementptr i8, ptr %v2, i8 %a
  %v6 = load i8, ptr %v5
  store float %v4, ptr %b
  store i8 %v6, ptr %b
  ret i32 0
}
