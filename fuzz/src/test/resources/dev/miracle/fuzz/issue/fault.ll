; FAULT: s/, i32 4$/, i32 400000/
; RUN: llc -mtriple=armv5te-linux-gnueabi %s -o -
define i8 @f(ptr %p) {
  %at = getelementptr i8, ptr %p, i32 4
  %r = load i8, ptr %at
  ret i8 %r
}
