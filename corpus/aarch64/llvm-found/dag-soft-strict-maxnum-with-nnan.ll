; With -fp-armv8, selection dies of SIGSEGV on a constrained library call that follows llvm.experimental.constrained.maxnum with nnan.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-fp-armv8 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define float @f(float %a) strictfp {
entry:
  %v0 = call nnan float @llvm.experimental.constrained.maxnum.f32(float %a, float %a, metadata !"fpexcept.strict") strictfp
  %v1 = call float @llvm.experimental.constrained.sqrt.f32(float %v0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %v1
}

declare float @llvm.experimental.constrained.maxnum.f32(float, float, metadata)
declare float @llvm.experimental.constrained.sqrt.f32(float, metadata, metadata)
