; llvm.umul.fix.sat.i64 with a scale above 32 misses an overflow on 32-bit targets.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=0x8000000000000000 -> ret=0xffffffffffffffff
define i64 @f(i64 %a) {
entry:
  %v0 = call i64 @llvm.umul.fix.sat.i64(i64 %a, i64 %a, i32 42)
  ret i64 %v0
}

declare i64 @llvm.umul.fix.sat.i64(i64, i64, i32)
