; An unsigned absolute difference is expanded as a signed abs of the difference, so the distance from 0 to all ones is 1.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=0x0 %b=<0x0,0xffffffffffffffff> -> ret=<0x0,0xffffffffffffffff>
define <2 x i64> @f(i64 %a, <2 x i64> %b) {
entry:
  %v0 = insertelement <2 x i64> zeroinitializer, i64 %a, i32 0
  %v1 = icmp ugt <2 x i64> %v0, %b
  %v2 = sub <2 x i64> %v0, %b
  %v3 = sub <2 x i64> %b, %v0
  %v4 = select <2 x i1> %v1, <2 x i64> %v2, <2 x i64> %v3
  ret <2 x i64> %v4
}
