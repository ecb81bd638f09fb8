; On big-endian AArch64, two truncated vectors are joined by a uzp1 of bit casts, which keeps the high half of each lane.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

declare <8 x i8> @llvm.fptosi.sat.v8i8.v8f16(<8 x half>)

; input: %a=<0x0,0x0,0x0,0x0,0x3c00,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x1,0x0,0x0,0x0>
define <8 x i8> @f(<8 x half> %a) {
entry:
  %v0 = call <8 x i8> @llvm.fptosi.sat.v8i8.v8f16(<8 x half> %a)
  ret <8 x i8> %v0
}
