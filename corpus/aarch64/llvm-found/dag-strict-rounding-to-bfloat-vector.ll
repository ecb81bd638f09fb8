; llvm.experimental.constrained.fptrunc to <4 x bfloat> aborts with "Cannot select" at strict_fp_round.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0>
define <4 x bfloat> @f(<4 x float> %a) strictfp {
entry:
  %v0 = call <4 x bfloat> @llvm.experimental.constrained.fptrunc.v4bf16.v4f32(<4 x float> %a, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret <4 x bfloat> %v0
}

declare <4 x bfloat> @llvm.experimental.constrained.fptrunc.v4bf16.v4f32(<4 x float>, metadata, metadata)
