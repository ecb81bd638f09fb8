; With -enable-ipra, the analysis of reaching definitions crashes on an internal function whose last use was folded away.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false -enable-ipra %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=mem -> ret=mem
; compiled-with: callee0
define ptr @f(ptr %a) {
entry:
  %v0 = select i1 false, ptr @callee0, ptr %a
  ret ptr %v0
}

define internal float @callee0(float %a, i32 %b, i32 %c, i32 %d, ptr %e, float %f, float %g, i32 %h) {
entry:
  ret float %a
}
