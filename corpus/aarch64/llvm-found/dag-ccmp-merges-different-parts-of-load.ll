; aarch64-ccmp takes two phi inputs for equal when they are different registers of one ld2, ld3 or ld4, so a branch gets the wrong vector.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem+256 mem+256=b137a41fe9da4643 mem+272=bab3f049ee7ba345 -> ret=<0x4346dae9,0x49f0b3ba>
define <2 x i32> @f(ptr %a) {
entry:
  %v0 = load <6 x i32>, ptr %a
  %v1 = shufflevector <6 x i32> %v0, <6 x i32> poison, <2 x i32> <i32 2, i32 5>
  %v2 = extractelement <2 x i32> %v1, i32 0
  %v3 = shufflevector <6 x i32> %v0, <6 x i32> poison, <2 x i32> <i32 0, i32 3>
  %v4 = shufflevector <6 x i32> %v0, <6 x i32> poison, <2 x i32> <i32 1, i32 4>
  switch i32 %v2, label %bb3 [
    i32 0, label %bb1
    i32 1, label %bb2
    i32 7, label %bb1
    i32 3, label %bb2
  ]

bb1:
  br label %bb3

bb2:
  ret <2 x i32> zeroinitializer

bb3:
  %v5 = phi <2 x i32> [ %v4, %entry ], [ %v3, %bb1 ]
  ret <2 x i32> %v5
}
