; With +slow-misaligned-128store, the scheduler moves a load before the upper half of a split vector store that it overlaps.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

@g0 = global [2 x <4 x i32>] zeroinitializer, align 4

; input: %a=<0x0,0x0,0x0,0x0> @g0+14=929bd355 -> ret=0x55d30000 @g0=00000000000000000000000000000000
define i32 @f(<4 x i32> %a) "target-features"="+slow-misaligned-128store" {
entry:
  store <4 x i32> %a, ptr @g0, align 4
  %v0 = load i32, ptr getelementptr inbounds nuw (i8, ptr @g0, i64 14), align 2
  ret i32 %v0
}
