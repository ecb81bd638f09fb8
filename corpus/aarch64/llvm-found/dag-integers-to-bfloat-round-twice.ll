; uitofp to bfloat goes through float and is rounded twice.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0xc77fffff> -> ret=<0x0,0x4f47>
define <2 x bfloat> @f(<2 x i32> %a) {
entry:
  %v0 = uitofp <2 x i32> %a to <2 x bfloat>
  ret <2 x bfloat> %v0
}
