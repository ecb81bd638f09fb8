; With -neon, a bitcast of <16 x i1> to i16 loses its upper eight lanes.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-neon -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: -> ret=0x1000
define i16 @f() {
entry:
  %v0 = bitcast <16 x i1> <i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 true, i1 false, i1 false, i1 false> to i16
  ret i16 %v0
}
