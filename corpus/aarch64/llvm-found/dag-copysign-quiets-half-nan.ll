; llvm.copysign.f16 goes through float, which quiets a signalling NaN.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0xfc01 -> ret=0xfc01
define half @f(half %a) {
entry:
  %v0 = call half @llvm.copysign.f16(half %a, half %a)
  ret half %v0
}

declare half @llvm.copysign.f16(half, half)
