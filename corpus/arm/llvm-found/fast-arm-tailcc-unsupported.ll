; On 32-bit Arm, FastISel aborts with "Unsupported calling convention" on a tailcc function that returns a value, which SelectionDAG compiles.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O0 -global-isel=false -fast-isel %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: -> ret=0x0
define tailcc i32 @f() {
entry:
  ret i32 0
}
