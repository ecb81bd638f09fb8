; With GlobalISel, a store of <2 x i24> takes the top byte of a lane from the flags register.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

@g0 = global <2 x i24> zeroinitializer, align 8

; input: %a=<0xffffff,0xffffff> -> ret=<0xffffff,0xffffff> @g0=ffffffffffff
define <2 x i24> @f(<2 x i24> %a) {
entry:
  store <2 x i24> %a, ptr getelementptr ({ [0 x i8], [1 x i8] }, ptr @g0, i64 0, i32 1, i64 0)
  %v0 = load <2 x i24>, ptr @g0
  ret <2 x i24> %v0
}
