; With MVE, the carry of vsbc is read by vmrs into a floating-point register, which is encoded as a core register and overwrites it.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

declare { <4 x i32>, i32 } @llvm.arm.mve.vsbc.predicated.v4i32.v4i1(<4 x i32>, <4 x i32>, <4 x i32>, i32, <4 x i1>)

; input: %a=<0x0,0x0,0x0,0x0> %b=mem -> ret=0x0
define i32 @f(<4 x i32> %a, ptr %b) {
entry:
  %v0 = call { <4 x i32>, i32 } @llvm.arm.mve.vsbc.predicated.v4i32.v4i1(<4 x i32> %a, <4 x i32> %a, <4 x i32> %a, i32 0, <4 x i1> <i1 false, i1 true, i1 false, i1 true>)
  %v1 = extractvalue { <4 x i32>, i32 } %v0, 1
  %v2 = uitofp i32 %v1 to float
  store float %v2, ptr %b
  ret i32 0
}
