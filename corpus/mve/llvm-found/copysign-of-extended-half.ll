; On 32-bit Arm with 16-bit floats, llvm.copysign.f32 reads the sign of an extended half from bit 31 of a word.
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=mem %b=0x0 mem=099dc12759ccbe45 -> ret=0x80000000
define float @f(ptr %a, float %b) {
entry:
  %v0 = load half, ptr %a
  %v1 = fpext half %v0 to float
  %v2 = call float @llvm.copysign.f32(float %b, float %v1)
  ret float %v2
}

declare float @llvm.copysign.f32(float, float)
