; GlobalISel merges three byte stores into a G_BSWAP of 24 bits, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -verify-machineinstrs -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0x0 %b=mem -> mem+5=000000
define void @f(i32 %a, ptr %b) {
entry:
  %v0 = lshr i32 %a, 16
  %v1 = trunc i32 %v0 to i8
  %v2 = getelementptr i8, ptr %b, i32 5
  store i8 %v1, ptr %v2
  %v3 = lshr i32 %a, 8
  %v4 = trunc i32 %v3 to i8
  %v5 = getelementptr i8, ptr %b, i32 6
  store i8 %v4, ptr %v5
  %v6 = trunc i32 %a to i8
  %v7 = getelementptr i8, ptr %b, i32 7
  store i8 %v6, ptr %v7
  ret void
}
