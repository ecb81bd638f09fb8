; The i32 length of llvm.memcpy, memmove or memset is not extended to 64 bits.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+mops -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem %b=mem %c=0x1 mem=099dc12759ccbe45 -> mem=09
define void @f(ptr %a, ptr %b, i32 %c) {
entry:
  call void @llvm.memcpy.p0.p0.i32(ptr %a, ptr %b, i32 %c, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
