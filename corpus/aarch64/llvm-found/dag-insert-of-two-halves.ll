; llvm.vector.insert of <2 x half> into an SVE vector aborts with "Don't know how to widen the operands".
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <vscale x 2 x half> @llvm.vector.insert.nxv2f16.v2f16(<vscale x 2 x half>, <2 x half>, i64)

; input: vscale=1 %a=<0x0,0x0> %b=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x half> @f(<vscale x 2 x half> %a, <2 x half> %b) {
entry:
  %v0 = call <vscale x 2 x half> @llvm.vector.insert.nxv2f16.v2f16(<vscale x 2 x half> %a, <2 x half> %b, i64 0)
  ret <vscale x 2 x half> %v0
}
