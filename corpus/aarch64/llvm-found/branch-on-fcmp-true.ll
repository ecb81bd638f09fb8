; GlobalISel branches on fcmp true and fcmp false with b.nv, which is always taken.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=0x1 %c=mem mem=099dc12759ccbe45 -> ret=0x27c19d09
define float @f(float %a, i1 %b, ptr %c) {
entry:
  %v0 = fcmp true float %a, %a
  %v1 = and i1 %v0, %b
  br i1 %v1, label %bb1, label %bb2

bb1:
  %v2 = load float, ptr %c
  ret float %v2

bb2:
  ret float 0.0
}
