; On 32-bit Arm at -O0, a cmpxchg of a byte zero-extends the expected value in its register, so a later use of the constant -1 reads 255.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O0 -global-isel=false -fast-isel %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=mem %b=0x0 -> ret=0xffffffffffffffff
define i64 @f(ptr %a, i8 %b) {
entry:
  %v0 = cmpxchg ptr %a, i8 -1, i8 %b monotonic monotonic, align 1
  ret i64 -1
}
