; With -neon, llvm.experimental.vector.extract.last.active of three lanes with a constant mask picks the wrong lane.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare i32 @llvm.experimental.vector.extract.last.active.v3i32(<3 x i32>, <3 x i1>, i32)

; input: %a=0x0 -> ret=0x1
define i32 @f(i32 %a) {
entry:
  %v0 = call i32 @llvm.experimental.vector.extract.last.active.v3i32(<3 x i32> <i32 0, i32 0, i32 1>, <3 x i1> <i1 false, i1 false, i1 true>, i32 %a)
  ret i32 %v0
}
