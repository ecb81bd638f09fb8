; On 32-bit Arm, scalar llvm.maximum.f32 and llvm.minimum.f32 use NEON's vmax and vmin, which flush denormals to 0.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mcpu=cortex-a55 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: %a=0x1 -> ret=0x1
define float @f(float %a) {
entry:
  %v0 = call float @llvm.maximum.f32(float %a, float %a)
  ret float %v0
}

declare float @llvm.maximum.f32(float, float)
