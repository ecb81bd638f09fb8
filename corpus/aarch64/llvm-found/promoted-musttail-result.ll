; type-promotion extends the zeroext result of a musttail call before the ret, which the IR verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem %b=mem %c=0x0 %d=0x0 %e=0x0 -> ret=0x1 mem=fd9db42ef1a322080000000000000000
define zeroext i8 @f(ptr %a, ptr %b, i8 %c, i8 %d, float %e) {
entry:
  %v0 = trunc i32 0 to i8
  %v1 = xor i8 0, 0
  %v2 = icmp eq i8 %v0, %v1
  %v3 = select i1 %v2, ptr @external0, ptr @external1
  %v4 = call float %v3(i32 0, i8 0, i32 0, i8 0, i8 0, i8 0, i32 0)
  %v5 = musttail call zeroext i8 @external2(ptr %a, ptr %a, i8 %v0, i8 0, float 0.0)
  ret i8 %v5
}

declare float @external0(i32, i8, i32, i8, i8, i8, i32)
declare float @external1(i32, i8, i32, i8, i8, i8, i32)
declare zeroext i8 @external2(ptr, ptr, i8, i8, float)
