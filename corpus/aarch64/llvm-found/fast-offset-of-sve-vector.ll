; FastISel aborts with "Cannot implicitly convert a scalable size" on a getelementptr over a scalable vector.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem -> ret=mem+8
define ptr @f(ptr %a) {
entry:
  %v0 = getelementptr <vscale x 2 x float>, ptr %a, i64 1
  ret ptr %v0
}
