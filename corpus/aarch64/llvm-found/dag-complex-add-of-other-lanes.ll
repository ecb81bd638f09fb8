; complex-deinterleaving takes shuffles that repeat lane 0 for the real and imaginary parts, and forms an fcadd of other lanes.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=ampere1 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x3f800000> -> ret=<0x0,0x0,0x0,0x0>
define <4 x float> @f(<4 x float> %a) {
entry:
  %v0 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> <i32 0, i32 0>
  %v1 = fmul <2 x float> <float 1.0, float 1.0>, %v0
  %v2 = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <2 x i32> <i32 1, i32 0>
  %v3 = fmul <2 x float> <float 0.0, float 1.0>, %v2
  %v4 = fadd <2 x float> %v1, %v3
  %v5 = fmul <2 x float> <float 1.0, float 1.0>, %v2
  %v6 = fmul <2 x float> <float 0.0, float 1.0>, %v0
  %v7 = fsub <2 x float> %v5, %v6
  %v8 = shufflevector <2 x float> %v4, <2 x float> %v7, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  ret <4 x float> %v8
}
