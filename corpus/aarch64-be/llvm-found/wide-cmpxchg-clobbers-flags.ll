; The scheduler moves a compare-and-swap of i128 between a comparison and its use, and the flags are lost.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=mem %b=0x0 %c=0x7fffffff %d=0x7fffffff -> ret=0x1
define i1 @f(ptr %a, i128 %b, i32 %c, i32 %d) {
entry:
  %v0 = cmpxchg ptr %a, i128 %b, i128 %b monotonic monotonic, align 16
  %v1 = icmp eq i32 %c, %d
  ret i1 %v1
}
