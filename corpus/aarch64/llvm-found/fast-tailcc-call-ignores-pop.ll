; FastISel does not allow for a tailcc callee that pops its stack arguments, so the caller returns to a wrong address.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=mem %c=mem -> mem=00000000000000000300000000000000
define void @f(i32 %a, ptr %b, ptr %c) {
entry:
  call tailcc void @external0(i32 %a, i32 %a, i32 %a, i32 %a, ptr %b, i32 %a, ptr %c, i32 %a, i32 %a)
  ret void
}

declare tailcc void @external0(i32, i32, i32, i32, ptr, i32, ptr, i32, i32)
