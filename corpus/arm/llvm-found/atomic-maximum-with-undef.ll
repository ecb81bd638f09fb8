; The expansion of atomicrmw umax uses an undef operand twice, so it can lower the value in memory.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=mem+396 %b=mem+384 mem+392=3175ce3f9debd49c -> mem+384=a27ab8b200000000d000102150001021
define void @f(ptr %a, ptr %b) {
entry:
  call void (...) @external0()
  %v0 = atomicrmw umax ptr %a, i32 undef monotonic, align 4
  %v1 = getelementptr i8, ptr %b, i32 %v0
  call void @external1(ptr %v1, ptr %b)
  ret void
}

declare void @external0(...)
declare void @external1(ptr, ptr)
