; A select on an fcmp nnan is taken to give no NaN, though it picks a value that was not compared, so llvm.maximumnum does not quiet it and gives a NaN.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x0 %c=0xff970000 -> ret=0x0
define float @f(float %a, float %b, float %c) {
entry:
  %v0 = fcmp nnan oeq float %a, %b
  %v1 = select i1 %v0, float %c, float %a
  %v2 = call float @llvm.maximumnum.f32(float %a, float %v1)
  ret float %v2
}

declare float @llvm.maximumnum.f32(float, float)
