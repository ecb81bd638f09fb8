; On big-endian Arm with NEON, llvm.copysign.f32 takes the sign of a narrowed double from the wrong word.
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

; input: %a=0x8000000000000000 %b=0x0 -> ret=0x80000000
define float @f(double %a, float %b) {
entry:
  %v0 = fptrunc double %a to float
  %v1 = call float @llvm.copysign.f32(float %b, float %v0)
  ret float %v1
}

declare float @llvm.copysign.f32(float, float)
