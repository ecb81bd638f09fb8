; A load from a byval argument is scheduled after a store that overwrites it, when that store is merged with one to the neighbouring argument.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=bytes:0000000000000000 %b=bytes:00000000000000010000000000000000 %c=mem -> mem=0000000000000001
define void @f(ptr byval(i64) %a, ptr byval({ i64, i32 }) %b, ptr %c) {
entry:
  store i64 0, ptr %a
  %v0 = load { i64, i32 }, ptr %b
  store { i64, i32 } zeroinitializer, ptr %b
  %v1 = extractvalue { i64, i32 } %v0, 0
  store i64 %v1, ptr %c
  ret void
}
