; Operation legalization dies of SIGSEGV on llvm.experimental.constrained.fcmps.bf16.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define i1 @f(bfloat %a) strictfp {
entry:
  %v0 = call i1 @llvm.experimental.constrained.fcmps.bf16(bfloat %a, bfloat %a, metadata !"ult", metadata !"fpexcept.strict") strictfp
  ret i1 %v0
}

declare i1 @llvm.experimental.constrained.fcmps.bf16(bfloat, bfloat, metadata, metadata)
