; On 32-bit Arm without +fullfp16, llvm.experimental.constrained.fcmps.f16 aborts with "unsupported library call operation".
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

declare i1 @llvm.experimental.constrained.fcmps.f16(half, half, metadata, metadata)

; input: %a=0x0 -> ret=0x1
define i1 @f(half %a) strictfp {
entry:
  %v0 = call i1 @llvm.experimental.constrained.fcmps.f16(half %a, half %a, metadata !"oeq", metadata !"fpexcept.strict") strictfp
  ret i1 %v0
}
