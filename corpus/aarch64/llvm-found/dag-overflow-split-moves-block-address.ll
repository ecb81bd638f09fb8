; codegenprepare splits a block at llvm.umul.with.overflow.i128 and leaves its blockaddress on the last part, so an indirectbr skips the product.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

@g0 = constant [2 x ptr] [ptr blockaddress(@f, %bb1), ptr blockaddress(@f, %bb2)], align 8
declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)

; input: %a=0x1 %b=0x0 -> ret=0x0
define i1 @f(i32 %a, i128 %b) {
entry:
  %v0 = getelementptr ptr, ptr @g0, i32 %a
  %v1 = load ptr, ptr %v0
  indirectbr ptr %v1, [label %bb1, label %bb2]

bb1:
  ret i1 false

bb2:
  %v2 = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %b, i128 %b)
  %v3 = extractvalue { i128, i1 } %v2, 1
  ret i1 %v3
}
