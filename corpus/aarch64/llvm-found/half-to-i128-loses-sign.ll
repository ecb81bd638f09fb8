; GlobalISel converts half to i128 with saturation in 64 bits and fills the rest with zeros, so -8 becomes positive.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

declare i128 @llvm.fptosi.sat.i128.f16(half)

; input: %a=0xc800 -> ret=0xfffffffffffffffffffffffffffffff8
define i128 @f(half %a) {
entry:
  %v0 = call i128 @llvm.fptosi.sat.i128.f16(half %a)
  ret i128 %v0
}
