; llvm.fma.bf16 is computed in float and rounded twice.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)

; input: %a=0x4e98 -> ret=0x5db5
define bfloat @f(bfloat %a) {
entry:
  %v0 = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %a, bfloat %a)
  ret bfloat %v0
}
