; With -neon at -O0, selection does not end on a bitcast of i16 to half.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=-neon -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 -> ret=0x0
define half @f(i16 %a) {
entry:
  %v0 = bitcast i16 %a to half
  ret half %v0
}
