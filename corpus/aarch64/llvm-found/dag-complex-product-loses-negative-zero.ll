; complex-deinterleaving accumulates a complex product onto +0 with fcmla, so −0 becomes +0 without nsz.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2-bitperm -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare { <vscale x 2 x float>, <vscale x 2 x float> } @llvm.vector.deinterleave2.nxv4f32(<vscale x 4 x float>)
declare <vscale x 4 x float> @llvm.vector.interleave2.nxv4f32(<vscale x 2 x float>, <vscale x 2 x float>)

; input: vscale=1 %a=<0x0,0x0,0x80000000,0x0> -> ret=<0x0,0x0,0x0,0x80000000>
define <vscale x 4 x float> @f(<vscale x 4 x float> %a) {
entry:
  %v0 = call { <vscale x 2 x float>, <vscale x 2 x float> } @llvm.vector.deinterleave2.nxv4f32(<vscale x 4 x float> %a)
  %v1 = extractvalue { <vscale x 2 x float>, <vscale x 2 x float> } %v0, 0
  %v2 = call { <vscale x 2 x float>, <vscale x 2 x float> } @llvm.vector.deinterleave2.nxv4f32(<vscale x 4 x float> %a)
  %v3 = extractvalue { <vscale x 2 x float>, <vscale x 2 x float> } %v2, 0
  %v4 = fadd contract <vscale x 2 x float> %v1, %v3
  %v5 = fmul <vscale x 2 x float> %v4, %v1
  %v6 = extractvalue { <vscale x 2 x float>, <vscale x 2 x float> } %v0, 1
  %v7 = extractvalue { <vscale x 2 x float>, <vscale x 2 x float> } %v2, 1
  %v8 = fadd contract <vscale x 2 x float> %v6, %v7
  %v9 = fmul <vscale x 2 x float> %v8, %v6
  %v10 = fsub contract <vscale x 2 x float> %v5, %v9
  %v11 = fmul <vscale x 2 x float> %v4, %v6
  %v12 = fmul <vscale x 2 x float> %v8, %v1
  %v13 = fadd contract <vscale x 2 x float> %v11, %v12
  %v14 = call <vscale x 4 x float> @llvm.vector.interleave2.nxv4f32(<vscale x 2 x float> %v10, <vscale x 2 x float> %v13)
  ret <vscale x 4 x float> %v14
}
