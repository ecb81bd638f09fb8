; llvm.canonicalize of <vscale x 8 x bfloat> aborts with "Cannot select".
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2-bitperm -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <vscale x 8 x bfloat> @f(<vscale x 8 x bfloat> %a) {
entry:
  %v0 = call <vscale x 8 x bfloat> @llvm.canonicalize.nxv8bf16(<vscale x 8 x bfloat> %a)
  ret <vscale x 8 x bfloat> %v0
}

declare <vscale x 8 x bfloat> @llvm.canonicalize.nxv8bf16(<vscale x 8 x bfloat>)
