; aarch64-a57-fp-load-balancing renames the result of an fmadd but not a use of its low byte, so an unaligned store under +strict-align writes a byte of the old register.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a53 -mattr=+strict-align -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x2 %b=mem %c=0x40800000 mem+128=38a4f2ebb031a668 -> mem=02000000000000000000000000000000 mem+128=a3a617ee
define void @f(i128 %a, ptr %b, float %c) {
entry:
  store i128 %a, ptr %b
  %v0 = getelementptr i8, ptr %b, i32 128
  %v1 = load float, ptr %v0
  %v2 = call float @llvm.fma.f32(float %c, float %c, float %c)
  %v3 = call float @llvm.fma.f32(float %v1, float %v2, float %v2)
  store float %v3, ptr %v0, align 1
  ret void
}

declare float @llvm.fma.f32(float, float, float)
