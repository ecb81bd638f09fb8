; fneg of llvm.fma becomes vfnma without nsz, which gives +0 where the result is -0.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

declare float @llvm.fma.f32(float, float, float)

; input: %a=0x80000000 %b=0x0 %c=0x0 -> ret=0x80000000
define float @f(float %a, float %b, float %c) {
entry:
  %v0 = call float @llvm.fma.f32(float %a, float %b, float %c)
  %v1 = fneg float %v0
  ret float %v1
}
