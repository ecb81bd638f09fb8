; FAULT: s/ add / sub /
; RUN: llc -mtriple=armv7a-linux-gnueabihf %s -o -
@t = thread_local global i32 5

define void @f(i32 %n) {
  %old = load i32, ptr @t
  %new = add i32 %old, %n
  store i32 %new, ptr @t
  ret void
}
