; With -regalloc=pbqp and +balance-fp-ops, register allocation dies of SIGSEGV on an fmadd whose result feeds SVE's fscale.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=neoverse-v1 -mattr=+balance-fp-ops -O2 -global-isel=false -fast-isel=false -regalloc=pbqp %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=0x0 %b=0x0 -> ret=0x0
define float @f(float %a, i32 %b) {
entry:
  %v0 = call float @llvm.fma.f32(float %a, float %a, float %a)
  %v1 = call float @llvm.ldexp.f32.i32(float %v0, i32 %b)
  ret float %v1
}

declare float @llvm.fma.f32(float, float, float)
declare float @llvm.ldexp.f32.i32(float, i32)
