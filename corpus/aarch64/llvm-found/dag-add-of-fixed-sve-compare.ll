; With fixed-length SVE, adding the zext of a <4 x i64> comparison becomes an ssubw of a copy of the flags register.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=4 %a=<0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0> -> ret=<0x1>
define <1 x i64> @f(<4 x i64> %a, <4 x i64> %b) vscale_range(4,4) {
entry:
  %v0 = icmp eq <4 x i64> %a, %b
  %v1 = zext <4 x i1> %v0 to <4 x i64>
  %v2 = add <4 x i64> %a, %v1
  %v3 = shufflevector <4 x i64> %v2, <4 x i64> zeroinitializer, <1 x i32> <i32 0>
  ret <1 x i64> %v3
}
