; On 32-bit Arm, llvm.experimental.constrained.maximum aborts with "Cannot select", and minimum with soft floats with "Do not know how to soften".
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

; input: %a=0x0 -> ret=0x0
define float @f(float %a) strictfp {
entry:
  %v0 = call float @llvm.experimental.constrained.maximum.f32(float %a, float %a, metadata !"fpexcept.strict") strictfp
  ret float %v0
}

declare float @llvm.experimental.constrained.maximum.f32(float, float, metadata)
