; FAULT: s/store i32 7/store i64 7/
; RUN: llc -mtriple=aarch64-linux-gnu %s -o -
@g = internal global i32 0

define void @f() {
  store volatile i32 1, ptr @g
  store i32 7, ptr @g
  ret void
}
