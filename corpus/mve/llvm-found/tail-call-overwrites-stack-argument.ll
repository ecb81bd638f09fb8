; On 32-bit Arm, a tail call from a function with a byval parameter stores an outgoing argument over an incoming one that it has yet to load.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 %b=bytes:000000000000000000000000 %c=0x1 %d=[0x0,0x0,0x0,0x0] -> ret=0x1
; compiled-with: callee0
define i32 @f(i32 %a, ptr byval({ i32, i32, i32 }) %b, i32 %c, [4 x i32] %d) minsize {
entry:
  %v0 = insertvalue [4 x i32] %d, i32 %c, 3
  %v1 = tail call i32 @callee0([4 x i32] %v0, i32 %a)
  ret i32 %v1
}

define i32 @callee0([4 x i32] %a, i32 %b) {
entry:
  %v0 = extractvalue [4 x i32] %a, 3
  ret i32 %v0
}
