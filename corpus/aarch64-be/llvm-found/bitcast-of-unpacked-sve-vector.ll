; On big-endian AArch64, a bitcast of <vscale x 2 x half> to <vscale x 2 x i16> moves the unused bits into the lanes.
; RUN: llc -mtriple=aarch64_be-linux-gnu -mcpu=a64fx -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: vscale=1 %a=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x i16> @f(<vscale x 2 x half> %a) {
entry:
  %v0 = bitcast <vscale x 2 x half> %a to <vscale x 2 x i16>
  ret <vscale x 2 x i16> %v0
}
