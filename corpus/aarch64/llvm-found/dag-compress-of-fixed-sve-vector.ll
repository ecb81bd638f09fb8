; With fixed-length SVE, the type legalizer dies of SIGSEGV on llvm.experimental.vector.compress of <8 x i32>.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <8 x i32> @llvm.experimental.vector.compress.v8i32(<8 x i32>, <8 x i1>, <8 x i32>)

; input: vscale=4 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <8 x i32> @f(<8 x i32> %a, <8 x i1> %b) vscale_range(4,4) "target-cpu"="cortex-a710" {
entry:
  %v0 = call <8 x i32> @llvm.experimental.vector.compress.v8i32(<8 x i32> %a, <8 x i1> %b, <8 x i32> %a)
  ret <8 x i32> %v0
}
