; On Thumb-1, peephole-opt removes a subtraction whose carry is still read, so llvm.ucmp(0, -1) gives 0.
; RUN: llc -mtriple=thumbv6m-none-eabi -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: -> ret=0xffffffff
define i32 @f() {
entry:
  %v0 = call i32 @llvm.ucmp.i32.i32(i32 0, i32 -1)
  ret i32 %v0
}

declare i32 @llvm.ucmp.i32.i32(i32, i32)
