; On big-endian AArch64, a tbl that gathers lanes from three or four vectors reads them after a rev, so it picks the wrong bytes.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x3ff0000000000000> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x1>
define <8 x i16> @f(<8 x double> %a) {
entry:
  %v0 = fptoui <8 x double> %a to <8 x i16>
  ret <8 x i16> %v0
}
