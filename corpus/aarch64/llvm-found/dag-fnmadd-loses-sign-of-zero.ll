; fneg of llvm.fma becomes fnmadd without nsz, which gives +0 where the result is -0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x80000000 -> ret=0x80000000
define float @f(float %a) {
entry:
  %v0 = call float @llvm.fma.f32(float %a, float %a, float %a)
  %v1 = fneg float %v0
  ret float %v1
}

declare float @llvm.fma.f32(float, float, float)
