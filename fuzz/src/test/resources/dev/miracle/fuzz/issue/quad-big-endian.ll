; FAULT: s/%x, %y/%y, %x/
; RUN: llc -mtriple=aarch64_be-linux-gnu %s -o -
define fp128 @f(fp128 %x, fp128 %y) {
  %r = fsub fp128 %x, %y
  ret fp128 %r
}
