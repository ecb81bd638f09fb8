; llvm.aarch64.neon.vcvtfxs2fp.f16.i64 of a lane becomes a conversion to <2 x double>, whose half lane cannot be selected.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+fullfp16 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=<0x0,0x0,0x0,0x0> -> ret=0x0
define half @f(<4 x i32> %a) {
entry:
  %v0 = call i64 @llvm.aarch64.neon.uaddlv.i64.v4i32(<4 x i32> %a)
  %v1 = call half @llvm.aarch64.neon.vcvtfxs2fp.f16.i64(i64 %v0, i32 3)
  ret half %v1
}

declare i64 @llvm.aarch64.neon.uaddlv.i64.v4i32(<4 x i32>)
declare half @llvm.aarch64.neon.vcvtfxs2fp.f16.i64(i64, i32)
