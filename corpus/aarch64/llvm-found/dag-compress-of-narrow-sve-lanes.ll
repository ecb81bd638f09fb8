; llvm.experimental.vector.compress of <vscale x 8 x i8> aborts with "Cannot expand masked_compress for scalable vectors".
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 8 x i8> @llvm.experimental.vector.compress.nxv8i8(<vscale x 8 x i8>, <vscale x 8 x i1>, <vscale x 8 x i8>)

; input: vscale=1 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <vscale x 8 x i8> @f(<vscale x 8 x i8> %a, <vscale x 8 x i1> %b) "target-features"="+sve2-bitperm" {
entry:
  %v0 = call <vscale x 8 x i8> @llvm.experimental.vector.compress.nxv8i8(<vscale x 8 x i8> %a, <vscale x 8 x i1> %b, <vscale x 8 x i8> %a)
  ret <vscale x 8 x i8> %v0
}
