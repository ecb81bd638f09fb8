; atomic-expand corrupts the heap in copyMetadata on atomicrmw udec_wrap with an undef operand.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem mem=099dc12759ccbe45 -> ret=0x27c19d09
define i32 @f(ptr %a) {
entry:
  %v0 = atomicrmw udec_wrap ptr %a, i32 undef monotonic, align 4
  ret i32 %v0
}
