; llvm.vector.partial.reduce.add of products of signed and unsigned bytes into <2 x i64> aborts with "Do not know how to split the result".
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+v8.5a,+sve2 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

declare <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64>, <16 x i64>)
declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>)

; input: vscale=1 %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=<0x0,0x0> -> ret=0x0
define i64 @f(<16 x i8> %a, <2 x i64> %b) {
entry:
  %v0 = zext <16 x i8> %a to <16 x i64>
  %v1 = sext <16 x i8> %a to <16 x i64>
  %v2 = mul <16 x i64> %v0, %v1
  %v3 = call <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64> %b, <16 x i64> %v2)
  %v4 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %v3)
  ret i64 %v4
}
