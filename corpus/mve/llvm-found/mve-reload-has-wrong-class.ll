; With MVE, the greedy allocator reloads a vector into a register of class QPR where the load needs MQPR, which the machine verifier rejects.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -verify-machineinstrs -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=mem %b=<0x0,0x0,0x0,0x0> %c=<0x0,0x0,0x0,0x0> %d=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %e=0x0 %f=<0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> mem=0100000000000000010000000000000001000000000000000100000000000000
define <16 x i32> @f(ptr %a, <4 x i64> %b, <4 x i64> %c, <16 x i32> %d, i1 %e, <4 x i64> %f) {
entry:
  %v0 = shufflevector <16 x i32> %d, <16 x i32> zeroinitializer, <16 x i32> <i32 1, i32 7, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 15, i32 14, i32 0, i32 0, i32 0, i32 0>
  br i1 %e, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  %v1 = phi <4 x i64> [ %f, %entry ], [ %b, %bb1 ]
  %v2 = icmp eq <4 x i64> %c, %v1
  %v3 = zext <4 x i1> %v2 to <4 x i32>
  %v4 = zext <4 x i32> %v3 to <4 x i64>
  store <4 x i64> %v4, ptr %a
  ret <16 x i32> %v0
}
