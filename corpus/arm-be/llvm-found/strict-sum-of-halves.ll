; Where half or bfloat is not legal, constrained arithmetic on it aborts with "Do not know how to soft promote".
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

; input: %a=0x0 -> ret=0x0
define half @f(half %a) strictfp {
entry:
  %v0 = call half @llvm.experimental.constrained.fadd.f16(half %a, half %a, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret half %v0
}

declare half @llvm.experimental.constrained.fadd.f16(half, half, metadata, metadata)
