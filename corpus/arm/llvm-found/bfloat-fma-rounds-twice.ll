; llvm.fma.bf16 is computed in float and rounded twice.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0xce18 %b=0x3f80 -> ret=0x5cb5
define bfloat @f(bfloat %a, bfloat %b) {
entry:
  %v0 = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %a, bfloat %b)
  ret bfloat %v0
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
