; With MVE, llvm.maximum.f16 aborts with "unsupported library call operation".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 %b=0x0 -> ret=0x0
define half @f(half %a, half %b) {
entry:
  %v0 = call half @llvm.maximum.f16(half %a, half %b)
  ret half %v0
}

declare half @llvm.maximum.f16(half, half)
