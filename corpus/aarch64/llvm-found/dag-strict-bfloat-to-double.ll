; llvm.experimental.constrained.fpext of bfloat to double aborts with "unsupported library call operation".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define double @f(bfloat %a) strictfp {
entry:
  %v0 = call double @llvm.experimental.constrained.fpext.f64.bf16(bfloat %a, metadata !"fpexcept.strict") strictfp
  ret double %v0
}

declare double @llvm.experimental.constrained.fpext.f64.bf16(bfloat, metadata)
