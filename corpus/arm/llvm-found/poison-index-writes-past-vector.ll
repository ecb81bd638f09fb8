; The clamp on a variable insertelement index is folded away for a poison index, so the store lands on a saved register.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0xffffffff %b=mem -> ret=0xffffffff
define i32 @f(i32 %a, ptr %b) {
entry:
  %v0 = lshr exact i32 %a, 30
  %v1 = insertelement <4 x i32> zeroinitializer, i32 %a, i32 %v0
  store <4 x i32> %v1, ptr %b
  ret i32 %a
}
