; On big-endian AArch64, zext of a one-lane vector becomes a zip1 with zero that puts the value in the high half.
; RUN: llc -mtriple=aarch64_be-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64_be-linux-gnu"

; input: %a=<0x1> -> ret=<0x1>
define <1 x i64> @f(<1 x i32> %a) {
entry:
  %v0 = zext <1 x i32> %a to <1 x i64>
  ret <1 x i64> %v0
}
