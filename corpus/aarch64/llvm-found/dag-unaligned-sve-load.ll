; With +strict-align, an under-aligned SVE load or store aborts with "Cannot implicitly convert a scalable size".
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2-bitperm,+strict-align -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=mem mem=099dc12759ccbe45 -> ret=<0x27c19d09,0x45becc59>
define <vscale x 2 x i32> @f(ptr %a) {
entry:
  %v0 = load <vscale x 2 x i32>, ptr %a, align 1
  ret <vscale x 2 x i32> %v0
}
