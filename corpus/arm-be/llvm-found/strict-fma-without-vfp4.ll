; On 32-bit Arm without +vfp4, llvm.experimental.constrained.fma.f32 aborts with "Cannot select".
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

; input: %a=0x0 -> ret=0x0
define float @f(float %a) strictfp {
entry:
  %v0 = call float @llvm.experimental.constrained.fma.f32(float %a, float %a, float %a, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %v0
}

declare float @llvm.experimental.constrained.fma.f32(float, float, float, metadata, metadata)
