; With fixed-length SVE, llvm.vector.partial.reduce.add of a vector that fills half a register also adds the lanes beyond it.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: vscale=4 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> -> ret=0x0
define i32 @f(<16 x i16> %a, <8 x i32> %b) vscale_range(4,4) {
entry:
  %v0 = zext <16 x i16> %a to <16 x i32>
  %v1 = call <8 x i32> @llvm.vector.partial.reduce.add.v8i32.v16i32(<8 x i32> %b, <16 x i32> %v0)
  %v2 = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %v1)
  ret i32 %v2
}

declare <8 x i32> @llvm.vector.partial.reduce.add.v8i32.v16i32(<8 x i32>, <16 x i32>)
declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>)
