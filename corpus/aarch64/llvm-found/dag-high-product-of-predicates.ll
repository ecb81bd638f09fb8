; DAGCombiner forms a mulhs of SVE or MVE predicates, which cannot be selected.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0> -> ret=<0x0,0x0,0x0,0x0>
define <vscale x 4 x i2> @f(<vscale x 4 x i1> %a, <vscale x 4 x i1> %b) {
entry:
  %v0 = sext <vscale x 4 x i1> %a to <vscale x 4 x i2>
  %v1 = sext <vscale x 4 x i1> %b to <vscale x 4 x i2>
  %v2 = mul <vscale x 4 x i2> %v0, %v1
  %v3 = lshr <vscale x 4 x i2> %v2, shufflevector (<vscale x 4 x i2> insertelement (<vscale x 4 x i2> poison, i2 1, i64 0), <vscale x 4 x i2> poison, <vscale x 4 x i32> zeroinitializer)
  ret <vscale x 4 x i2> %v3
}
