; With +slow-misaligned-128store, DAGCombiner aborts with "Cannot implicitly convert a scalable size" on an under-aligned SVE access.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2-bitperm,+slow-misaligned-128store -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x0> %b=mem -> mem=00000000000000000000000000000000
define void @f(<vscale x 2 x i64> %a, ptr %b) {
entry:
  %v0 = bitcast <vscale x 2 x i64> %a to <vscale x 16 x i8>
  store <vscale x 16 x i8> %v0, ptr %b, align 4
  ret void
}
