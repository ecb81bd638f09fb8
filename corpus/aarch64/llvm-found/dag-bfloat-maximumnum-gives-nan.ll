; llvm.maximumnum.bf16 of a number and a signalling NaN gives a NaN, because the widening shift does not quiet it before fmaxnm.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare bfloat @llvm.maximumnum.bf16(bfloat, bfloat)

; input: %a=0x0 %b=0xffa7 -> ret=0x0
define bfloat @f(bfloat %a, bfloat %b) {
entry:
  %v0 = call bfloat @llvm.maximumnum.bf16(bfloat %a, bfloat %b)
  ret bfloat %v0
}
