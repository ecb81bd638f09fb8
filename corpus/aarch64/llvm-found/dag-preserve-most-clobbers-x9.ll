; The prologue of a preserve_mostcc function realigns the stack through x9 without saving it.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x0 -> ret=0x0
define preserve_mostcc i1 @f(i32 %a, i1 %b) {
entry:
  %v0 = alloca i32, align 32
  store i32 %a, ptr %v0
  ret i1 %b
}
