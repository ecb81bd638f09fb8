; On 32-bit Arm at -O0 with +reserve-r9, register allocation runs out of registers on a cmpxchg of i64 in a function with a base pointer.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+reserve-r9 -O0 -global-isel=false -fast-isel %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=0x1 %b=mem %c=0x0 %d=0x0 -> ret=0x0
define i32 @f(i32 %a, ptr %b, i64 %c, i64 %d) {
entry:
  %v0 = alloca i32, i32 %a, align 64
  store i32 %a, ptr %v0
  %v1 = cmpxchg ptr %b, i64 %c, i64 %d monotonic monotonic, align 8
  ret i32 0
}
