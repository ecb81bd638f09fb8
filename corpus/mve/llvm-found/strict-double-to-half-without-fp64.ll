; With 16-bit floats but no +fp64, llvm.experimental.constrained.uitofp to half goes through double and aborts with "Cannot select" at strict_fp_round.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 -> ret=0x0
define half @f(i1 %a) strictfp {
entry:
  %v0 = call half @llvm.experimental.constrained.uitofp.f16.i1(i1 %a, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret half %v0
}

declare half @llvm.experimental.constrained.uitofp.f16.i1(i1, metadata, metadata)
