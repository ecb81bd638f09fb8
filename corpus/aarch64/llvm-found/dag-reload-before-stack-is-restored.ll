; After a tailcc or swifttailcc callee has popped its arguments, a spilled value is reloaded before SP is moved back, so it comes from the wrong slot.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b={0x0,0x0} %c=mem %d=mem -> mem=0000000000000000c47844e8d5632ef2
define void @f(i128 %a, { i128, i128 } %b, ptr %c, ptr %d) {
entry:
  %v0 = call tailcc i128 @external0(i128 %a, { i128, i128 } %b, ptr %c, i128 %a)
  store i128 %v0, ptr %d
  ret void
}

declare tailcc i128 @external0(i128, { i128, i128 }, ptr, i128)
