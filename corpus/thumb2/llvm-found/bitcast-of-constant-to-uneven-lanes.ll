; DAGCombiner folds a bitcast of a constant vector wrongly when neither lane width divides the other.
; RUN: llc -mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv7a-linux-gnueabihf"

; input: -> ret=<0x0,0x0,0x0,0x0,0x0,0x0,0x5380,0x0>
define <8 x half> @f() {
entry:
  %v0 = bitcast <6 x half> <half 0xH0000, half 0xH0000, half 0xH0000, half 0xH0000, half 0xH3C00, half 0xH0000> to <8 x i12>
  %v1 = uitofp <8 x i12> %v0 to <8 x half>
  ret <8 x half> %v1
}
