; A half product with a power of two and llvm.fptosi.sat become one fixed-point fcvtzs, which does not saturate where the product overflows.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a520 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare i32 @llvm.fptosi.sat.i32.f16(half)

; input: vscale=1 %a=0xf800 -> ret=0x80000000
define i32 @f(half %a) {
entry:
  %v0 = fmul half %a, 0xH4800
  %v1 = call i32 @llvm.fptosi.sat.i32.f16(half %v0)
  ret i32 %v1
}
