; GlobalISel folds a 32-bit shl and its zext into the address, where the shift no longer wraps.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x80000000 %b=mem mem=099dc12759ccbe45 -> ret=0x9d09
define i16 @f(i32 %a, ptr %b) {
entry:
  %v0 = shl i32 %a, 1
  %v1 = zext i32 %v0 to i64
  %v2 = getelementptr i8, ptr %b, i64 %v1
  %v3 = load i16, ptr %v2
  ret i16 %v3
}
