; llvm.experimental.constrained.uitofp of <2 x i64> to <2 x float> converts the two words of each lane apart and adds them, which rounds twice.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <2 x float> @llvm.experimental.constrained.uitofp.v2f32.v2i64(<2 x i64>, metadata, metadata)

; input: %a=<0x717f9040000001,0x717f9040000001> -> ret=<0x5ae2ff21,0x5ae2ff21>
define <2 x float> @f(<2 x i64> %a) strictfp {
entry:
  %v0 = call <2 x float> @llvm.experimental.constrained.uitofp.v2f32.v2i64(<2 x i64> %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret <2 x float> %v0
}
