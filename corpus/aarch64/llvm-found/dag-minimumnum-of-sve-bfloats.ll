; llvm.minimumnum of <vscale x 2 x bfloat> aborts in vector legalization.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-x925 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 2 x bfloat> @llvm.minimumnum.nxv2bf16(<vscale x 2 x bfloat>, <vscale x 2 x bfloat>)

; input: vscale=1 %a=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x bfloat> @f(<vscale x 2 x bfloat> %a) {
entry:
  %v0 = call <vscale x 2 x bfloat> @llvm.minimumnum.nxv2bf16(<vscale x 2 x bfloat> %a, <vscale x 2 x bfloat> %a)
  ret <vscale x 2 x bfloat> %v0
}
