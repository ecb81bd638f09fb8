; With GlobalISel, an atomic store of the low word of a double stores the flags register.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=mem -> mem=00000000
define void @f(double %a, ptr %b) {
entry:
  %v0 = bitcast double %a to i64
  %v1 = trunc i64 %v0 to i32
  store atomic i32 %v1, ptr %b seq_cst, align 4
  ret void
}
