; Register allocation runs out of registers on two of MVE's vst4q that share operands.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m85 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=mem %b=<0x0,0x0,0x0,0x0> %c=<0x0,0x0,0x0,0x0> %d=mem %e=0x0 -> ret=0x0 mem+8=0000000000000000 mem+48=0000000000000000
define float @f(ptr %a, <4 x float> %b, <4 x float> %c, ptr %d, float %e) {
entry:
  call void @llvm.arm.mve.vst4q.p0.v4f32(ptr %a, <4 x float> %b, <4 x float> %c, <4 x float> %c, <4 x float> %c, i32 1)
  call void @llvm.arm.mve.vst4q.p0.v4f32(ptr %d, <4 x float> %c, <4 x float> %b, <4 x float> %c, <4 x float> %c, i32 1)
  ret float %e
}

declare void @llvm.arm.mve.vst4q.p0.v4f32(ptr, <4 x float>, <4 x float>, <4 x float>, <4 x float>, i32)
