; On 32-bit Arm at -O0, the loop of a cmpxchg lands between an adds and the adc that reads its carry.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O0 -global-isel=false -fast-isel %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=mem %b=0x0 %c=mem %d=0x0 %e=mem+256 -> mem=00000000 mem+256=0000000000000000
define void @f(ptr %a, i32 %b, ptr %c, i64 %d, ptr %e) {
entry:
  %v0 = cmpxchg ptr %a, i32 %b, i32 %b monotonic monotonic, align 4
  %v1 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %b, i32 %b)
  %v2 = extractvalue { i32, i1 } %v1, 1
  %v3 = zext i1 %v2 to i32
  %v4 = add i32 %v3, %v3
  store i32 %v4, ptr %c
  store i64 %d, ptr %e
  ret void
}

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
