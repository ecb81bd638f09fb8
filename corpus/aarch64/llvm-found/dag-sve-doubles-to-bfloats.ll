; Without SVE2, fptrunc of <vscale x 2 x double> to bfloat lanes aborts in vector legalization.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 %a=<0x0,0x0> -> ret=<0x0,0x0>
define <vscale x 2 x bfloat> @f(<vscale x 2 x double> %a) {
entry:
  %v0 = fptrunc <vscale x 2 x double> %a to <vscale x 2 x bfloat>
  ret <vscale x 2 x bfloat> %v0
}
