; On Thumb-2, a 64-bit shift by an amount that folds to 0 late gives all ones in one half.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

declare i64 @llvm.umin.i64(i64, i64)

; input: %a=0x0 -> ret=0x0
define i64 @f(i64 %a) {
entry:
  %v0 = and i64 %a, 9223372036854775807
  %v1 = call i64 @llvm.umin.i64(i64 %v0, i64 %a)
  %v2 = xor i64 %v0, %v1
  %v3 = shl i64 %a, %v2
  ret i64 %v3
}
