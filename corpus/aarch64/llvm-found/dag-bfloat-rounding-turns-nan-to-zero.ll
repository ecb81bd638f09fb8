; fptrunc to bfloat leaves out the NaN check when the source cannot be a signalling NaN, so rounding carries a quiet NaN over into 0.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=0xffffffff
define bfloat @f(float %a) {
entry:
  %v0 = fadd float %a, %a
  %v1 = fptrunc float %v0 to bfloat
  ret bfloat %v1
}
