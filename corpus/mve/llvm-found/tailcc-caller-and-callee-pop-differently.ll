; On 32-bit Arm, a caller takes a tailcc or swifttailcc callee to pop a multiple of 16 bytes where it pops a multiple of 8, so SP is wrong after the call.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x0 %b=0x0
define void @f(i32 %a, i64 %b) {
entry:
  call tailcc void @external0(i32 %a, i64 %b, i32 %a)
  ret void
}

declare tailcc void @external0(i32, i64, i32)
