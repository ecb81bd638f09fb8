; A tailcc or swifttailcc function that ends in a library call, such as ldexpf, branches to it without popping its own stack arguments.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

@g0 = global [273 x i32] zeroinitializer, align 16

; input: %a=[0x0,0x0,0x0] %b=0x0 %c=0x0 -> @g0+1088=00000000
; compiled-with: callee0
define void @f([3 x i32] %a, i32 %b, float %c) {
entry:
  %v0 = call swifttailcc float @callee0([3 x i32] %a, i32 %b, float %c, i32 %b, i32 %b, i32 %b, i32 %b, i32 %b)
  ret void
}

define swifttailcc float @callee0([3 x i32] %a, i32 %b, float %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h) {
entry:
  store float %c, ptr getelementptr (i32, ptr @g0, i64 272)
  %v0 = call float @llvm.ldexp.f32.i32(float 0.0, i32 0)
  ret float %v0
}

declare float @llvm.ldexp.f32.i32(float, i32)
