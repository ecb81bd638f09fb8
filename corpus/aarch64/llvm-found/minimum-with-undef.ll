; GlobalISel's lowering of llvm.umin uses an undef operand twice, so the minimum of 0 and undef is not 0.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i8 @f(i8 %a) {
entry:
  %v0 = call i8 @llvm.umin.i8(i8 %a, i8 undef)
  ret i8 %v0
}

declare i8 @llvm.umin.i8(i8, i8)
