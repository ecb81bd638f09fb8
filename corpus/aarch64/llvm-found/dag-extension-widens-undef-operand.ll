; codegenprepare moves a zext above an or with undef and widens the undef, so the high bits are no longer 0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem mem=099dc12759ccbe45
define i64 @f(ptr %a) {
entry:
  %v0 = load i32, ptr %a
  %v1 = or i32 %v0, undef
  %v2 = zext i32 %v1 to i64
  ret i64 %v2
}
