; GlobalISel uses an undef amount of llvm.fshl twice, so a shift of two zeros gives all ones.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

declare i32 @llvm.fshl.i32(i32, i32, i32)

; input: %a=0x0 %b=0x0 -> ret=0x0
define i32 @f(i32 %a, i32 %b) {
entry:
  %v0 = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 undef)
  ret i32 %v0
}
