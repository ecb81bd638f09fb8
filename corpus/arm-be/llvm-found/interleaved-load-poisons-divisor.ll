; interleaved-access moves a shufflevector with poison lanes before a urem, so the divisor has poison lanes and the defined lane is lost.
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

; input: %a=mem mem+48=a81be1683ccfc8d7 -> ret=0xa81be168
define i32 @f(ptr %a) {
entry:
  %v0 = load <16 x i32>, ptr %a
  %v1 = urem <16 x i32> %v0, <i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1, i32 -1, i32 1>
  %v2 = shufflevector <16 x i32> %v1, <16 x i32> poison, <8 x i32> <i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 12, i32 poison>
  %v3 = extractelement <8 x i32> %v2, i32 6
  ret i32 %v3
}
