; With FastISel, a function that only returns an SVE value does not keep the registers that the SVE convention preserves.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a710 -O0 -global-isel=false -fast-isel %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=1 -> ret=<0x0,0x0>
define <vscale x 2 x float> @f() {
entry:
  call void (...) @external0()
  ret <vscale x 2 x float> zeroinitializer
}

declare void @external0(...)
