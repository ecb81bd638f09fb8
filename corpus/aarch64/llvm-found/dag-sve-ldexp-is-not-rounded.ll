; With SVE, llvm.ldexp of half or bfloat is computed in float and narrowed as if that were exact, so rounding or an overflow is lost.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)

; input: vscale=1 %a=0x7ff %b=0xfffffff0 -> ret=0x40
define bfloat @f(bfloat %a, i32 %b) {
entry:
  %v0 = call bfloat @llvm.ldexp.bf16.i32(bfloat %a, i32 %b)
  ret bfloat %v0
}
