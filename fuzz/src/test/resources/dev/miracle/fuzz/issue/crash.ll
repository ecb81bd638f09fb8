; FAULT: s/llvm.bswap.i32/llvm.arm.cls/
; RUN: llc -mtriple=aarch64-linux-gnu %s -o -
define i32 @f(i32 %n) {
  %r = call i32 @llvm.bswap.i32(i32 %n)
  ret i32 %r
}
