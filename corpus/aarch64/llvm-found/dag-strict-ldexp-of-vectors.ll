; llvm.experimental.constrained.ldexp of a vector aborts where the type legalizer has to split or widen its exponents.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <8 x half> @f(<8 x half> %a, <8 x i32> %b) strictfp {
entry:
  %v0 = call <8 x half> @llvm.experimental.constrained.ldexp.v8f16.v8i32(<8 x half> %a, <8 x i32> %b, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret <8 x half> %v0
}

declare <8 x half> @llvm.experimental.constrained.ldexp.v8f16.v8i32(<8 x half>, <8 x i32>, metadata, metadata)
