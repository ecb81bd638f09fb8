; With MVE, a lane of <4 x i32> that is cast to <128 x i1> is read from a register that was never written.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x0,0x0,0x0> -> ret=0x0
define i4 @f(<4 x i32> %a) {
entry:
  %v0 = bitcast <4 x i32> %a to <128 x i1>
  %v1 = shufflevector <128 x i1> %v0, <128 x i1> zeroinitializer, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %v2 = bitcast <4 x i1> %v1 to i4
  ret i4 %v2
}
