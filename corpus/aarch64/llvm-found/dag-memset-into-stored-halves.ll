; With +strict-align, a two-byte llvm.memset over part of a stored <16 x half> aborts with "Cannot select" at insert_vector_elt.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+strict-align -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

@g0 = global [1 x <16 x half>] zeroinitializer, align 8
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=0x0 -> @g0=0000000000000000000000000000000000000000000000000000000000000000
define void @f(<16 x half> %a, i8 %b) {
entry:
  store <16 x half> %a, ptr @g0, align 8
  call void @llvm.memset.p0.i32(ptr getelementptr nuw ({ [2 x i8], [1 x i8] }, ptr @g0, i64 0, i32 1, i64 0), i8 %b, i32 2, i1 false)
  ret void
}
