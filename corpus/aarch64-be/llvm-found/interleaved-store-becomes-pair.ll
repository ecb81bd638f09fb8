; On big-endian AArch64 with exynos-m3, aarch64-simd-instr-opt turns st2 into zip1, zip2 and stp, which reverses the lanes of each register.
; RUN: llc -mtriple=aarch64_be-linux-gnu -mcpu=exynos-m3 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x0,0x0> %b=<0x0,0x3f800000> %c=mem -> mem=0000000000000000000000003f800000
define void @f(<2 x float> %a, <2 x float> %b, ptr %c) {
entry:
  %v0 = shufflevector <2 x float> %a, <2 x float> %b, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  store <4 x float> %v0, ptr %c
  ret void
}
