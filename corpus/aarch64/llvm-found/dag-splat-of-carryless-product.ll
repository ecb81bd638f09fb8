; A splat of the result of scalar llvm.clmul aborts with "Cannot select" at DUPLANE64 or DUPLANE32.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a35 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare i64 @llvm.clmul.i64(i64, i64)

; input: %a=0x0 -> ret=<0x0,0x0>
define <2 x i64> @f(i64 %a) {
entry:
  %v0 = call i64 @llvm.clmul.i64(i64 %a, i64 %a)
  %v1 = insertelement <2 x i64> zeroinitializer, i64 %v0, i32 0
  %v2 = shufflevector <2 x i64> %v1, <2 x i64> zeroinitializer, <2 x i32> zeroinitializer
  ret <2 x i64> %v2
}
