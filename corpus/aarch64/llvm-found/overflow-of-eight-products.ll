; With GlobalISel, llvm.smul.with.overflow.v8i32 reports that 1 * 1 overflows.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x1,0x0,0x0,0x0,0x0> -> ret={<0x0,0x0,0x0,0x1,0x0,0x0,0x0,0x0>,<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>}
define { <8 x i32>, <8 x i1> } @f(<8 x i32> %a) {
entry:
  %v0 = call { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32> %a, <8 x i32> %a)
  ret { <8 x i32>, <8 x i1> } %v0
}

declare { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32>, <8 x i32>)
