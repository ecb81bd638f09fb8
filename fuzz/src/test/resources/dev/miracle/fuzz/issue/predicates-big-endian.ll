; FAULT: s/ add / sub /
; RUN: llc -mtriple=aarch64_be-linux-gnu -mattr=+sve %s -o -
define <vscale x 4 x i32> @f(<vscale x 4 x i1> %on, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b) vscale_range(8,8) {
  %sum = add <vscale x 4 x i32> %a, %b
  %r = select <vscale x 4 x i1> %on, <vscale x 4 x i32> %sum, <vscale x 4 x i32> %a
  ret <vscale x 4 x i32> %r
}
