; On big-endian AArch64, a bitcast of i119 to <7 x i17> takes its lanes from the wrong bits, among them the padding.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=0x0 -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0>
define <7 x i17> @f(i119 %a) {
entry:
  %v0 = bitcast i119 %a to <7 x i17>
  ret <7 x i17> %v0
}
