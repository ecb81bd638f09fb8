; A select of half or bfloat on an overflow bit aborts with "Cannot select" at CSEL.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x0 %c=0x0 -> ret=0x0
define bfloat @f(i32 %a, bfloat %b, bfloat %c) {
entry:
  %v0 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %a)
  %v1 = extractvalue { i32, i1 } %v0, 1
  %v2 = select i1 %v1, bfloat %b, bfloat %c
  ret bfloat %v2
}

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
