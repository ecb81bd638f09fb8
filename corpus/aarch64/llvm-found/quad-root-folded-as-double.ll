; GlobalISel folds llvm.sqrt.f128 of a constant in double precision.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

declare fp128 @llvm.sqrt.f128(fp128)

; input: -> ret=0x40012548eb9151e8761d386e096c53db
define fp128 @f() {
entry:
  %v0 = call fp128 @llvm.sqrt.f128(fp128 bitcast (i128 85087791213578512488127766650066829312 to fp128))
  ret fp128 %v0
}
