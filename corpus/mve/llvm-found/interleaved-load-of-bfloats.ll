; On 32-bit Arm without +bf16, an interleaved load or store of bfloat lanes aborts with "Do not know how to split".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=mem mem=099dc12759ccbe45f2d2865fb160e84d7e9eacb41ede3197cec86382ba0e81aa -> ret=<0x9d09,0xcc59,0xd2f2,0x60b1,0x9e7e,0xde1e,0xc8ce,0xeba>
define <8 x bfloat> @f(ptr %a) {
entry:
  %v0 = load <16 x bfloat>, ptr %a
  %v1 = shufflevector <16 x bfloat> %v0, <16 x bfloat> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  ret <8 x bfloat> %v1
}
