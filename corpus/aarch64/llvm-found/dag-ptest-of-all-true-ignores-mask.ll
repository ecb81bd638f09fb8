; peephole-opt replaces a ptest of an all-true predicate with ptrues, which ignores the governing predicate.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-x4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=0x0
define i1 @f(<vscale x 16 x i1> %a) {
entry:
  %v0 = call i1 @llvm.aarch64.sve.ptest.any.nxv16i1(<vscale x 16 x i1> %a, <vscale x 16 x i1> shufflevector (<vscale x 16 x i1> insertelement (<vscale x 16 x i1> poison, i1 true, i64 0), <vscale x 16 x i1> poison, <vscale x 16 x i32> zeroinitializer))
  ret i1 %v0
}

declare i1 @llvm.aarch64.sve.ptest.any.nxv16i1(<vscale x 16 x i1>, <vscale x 16 x i1>)
