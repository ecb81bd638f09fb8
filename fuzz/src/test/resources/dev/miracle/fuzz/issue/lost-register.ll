; FAULT: s/define preserve_mostcc/define/
; RUN: llc -mtriple=aarch64-linux-gnu %s -o -
declare void @ext()

define preserve_mostcc i32 @f(i32 %n) {
  call void @ext()
  ret i32 %n
}
