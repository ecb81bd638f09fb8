; With +slow-misaligned-128store, a truncating vector store is split into two plain ones, which write the wrong bytes and too many.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+slow-misaligned-128store -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=0x0
define i64 @f(<16 x i4> %a) {
entry:
  %v0 = bitcast <16 x i4> %a to i64
  ret i64 %v0
}
