; FAULT: s/ xor / or /
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf %s -o -
@g = external global i32
declare i32 @"first one"(ptr)

define i32 @f(i32 %n, ptr %next) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  %answer = call i32 @"first one"(ptr %slot)
  %old = load i32, ptr @g
  %mixed = xor i32 %answer, %old
  %r = call i32 %next(i32 %mixed, ptr @g)
  ret i32 %r
}
