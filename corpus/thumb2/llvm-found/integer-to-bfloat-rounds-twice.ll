; uitofp to bfloat goes through float and is rounded twice.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: %a=0x10100000016 -> ret=0x5381
define bfloat @f(i64 %a) {
entry:
  %v0 = uitofp i64 %a to bfloat
  ret bfloat %v0
}
