; On Arm processors without exclusive accesses of the size, atomicrmw uinc_wrap, udec_wrap, usub_cond and usub_sat abort.
; RUN: llc -mtriple=armv7a-linux-gnueabihf -mcpu=arm926ej-s -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armv7a-linux-gnueabihf"

; input: %a=mem %b=0x0 -> mem=00000000
define void @f(ptr %a, i32 %b) {
entry:
  %v0 = atomicrmw uinc_wrap ptr %a, i32 %b monotonic, align 4
  ret void
}
