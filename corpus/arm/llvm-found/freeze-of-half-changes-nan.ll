; Where half or bfloat is not legal, freeze converts it to float and back, which changes the bits of a NaN.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=mem+370 %b=mem mem+368=b24fdefd6b6c27b0 -> mem=defd
define void @f(ptr %a, ptr %b) {
entry:
  %v0 = load half, ptr %a
  %v1 = freeze half %v0
  store half %v1, ptr %b
  ret void
}
