; Where NEON does scalar arithmetic, llvm.canonicalize.f32 aborts with "Cannot select" at strict_fmul.
; RUN: llc -mtriple=armebv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "armebv7a-linux-gnueabihf"

declare float @llvm.canonicalize.f32(float)

; input: %a=0x0 -> ret=0x0
define float @f(float %a) "target-cpu"="swift" "target-features"="+neon" {
entry:
  %v0 = call float @llvm.canonicalize.f32(float %a)
  ret float %v0
}
