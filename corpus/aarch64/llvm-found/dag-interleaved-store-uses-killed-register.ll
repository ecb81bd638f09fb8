; aarch64-simdinstr-opt rewrites an interleaved store so that it uses a killed register, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=exynos-m3 -O2 -verify-machineinstrs -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0> %b=mem -> mem=00000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
define void @f(<4 x i64> %a, ptr %b) {
entry:
  %v0 = shufflevector <4 x i64> %a, <4 x i64> <i64 1, i64 0, i64 0, i64 0>, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 1, i32 3, i32 5, i32 7>
  store <8 x i64> %v0, ptr %b
  ret void
}
