; On big-endian AArch64, truncating or extending a fixed-length vector with SVE uses casts that swap bytes, and picks the wrong part of each lane.
; RUN: llc -mtriple=aarch64_be-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: vscale=4 %a=<0x0,0x0,0x0,0x0,0x1,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x1,0x0,0x0,0x0>
define <8 x i8> @f(<8 x i32> %a) vscale_range(4,4) {
entry:
  %v0 = trunc <8 x i32> %a to <8 x i8>
  ret <8 x i8> %v0
}
