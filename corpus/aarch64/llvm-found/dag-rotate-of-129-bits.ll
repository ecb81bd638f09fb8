; A rotate of i129 by a variable amount aborts with "unsupported library call operation".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i129 @f(i129 %a) {
entry:
  %v0 = call i129 @llvm.fshr.i129(i129 %a, i129 %a, i129 %a)
  ret i129 %v0
}

declare i129 @llvm.fshr.i129(i129, i129, i129)
