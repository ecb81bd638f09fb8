; On big-endian AArch64, a bitcast of a zero-extended i32 to <8 x i8> lacks its rev64, so the lanes are in reverse order.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=0x1 -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x2>
define <8 x i8> @f(i32 %a) {
entry:
  %v0 = zext i32 %a to i64
  %v1 = bitcast i64 %v0 to <8 x i8>
  %v2 = add <8 x i8> %v1, %v1
  ret <8 x i8> %v2
}
