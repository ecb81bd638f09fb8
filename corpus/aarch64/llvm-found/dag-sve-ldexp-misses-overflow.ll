; With SVE, llvm.ldexp of half or bfloat is computed in float and narrowed as if that were exact, so rounding or an overflow is lost.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare half @llvm.ldexp.f16.i32(half, i32)

; input: vscale=1 %a=0x3c00 %b=0x1f
define half @f(half %a, i32 %b) "target-features"="+sve2" {
entry:
  %v0 = call half @llvm.ldexp.f16.i32(half %a, i32 %b)
  %v1 = frem half %v0, %a
  ret half %v1
}
