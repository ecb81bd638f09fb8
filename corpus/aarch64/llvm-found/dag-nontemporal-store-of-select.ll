; With SVE, a non-temporal store of a select of <2 x float> becomes a masked store that cannot be selected.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=mem %b=<0x0,0x0> %c=<0x0,0x0> mem=099dc12759ccbe45 -> mem=099dc12759ccbe45
define void @f(ptr %a, <2 x i1> %b, <2 x float> %c) {
entry:
  %v0 = load <2 x float>, ptr %a
  %v1 = select <2 x i1> %b, <2 x float> %c, <2 x float> %v0
  store <2 x float> %v1, ptr %a, !nontemporal !{i32 1}
  ret void
}
