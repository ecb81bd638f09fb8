; With -fp-armv8, a preserve_allcc function that makes a call still saves q8 to q31.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+cssc,-fp-armv8 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x0 %c=0x0 -> ret=0x0
; compiled-with: callee0
define i32 @f(float %a, i32 %b, i32 %c) {
entry:
  %v0 = call preserve_allcc double @callee0(float %a)
  %v1 = call i32 @llvm.smin.i32(i32 %b, i32 %c)
  ret i32 %v1
}

define preserve_allcc double @callee0(float %a) {
entry:
  %v0 = fpext float %a to double
  ret double %v0
}

declare i32 @llvm.smin.i32(i32, i32)
