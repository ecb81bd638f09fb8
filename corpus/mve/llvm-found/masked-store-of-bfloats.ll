; With MVE, a masked load or store of <8 x bfloat> aborts with "Do not know how to scalarize".
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv8.1m.main-none-eabihf"

; input: %a=<0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0> %b=mem -> mem+8=0000
define void @f(<8 x bfloat> %a, ptr %b) {
entry:
  call void @llvm.masked.store.v8bf16.p0(<8 x bfloat> %a, ptr align 16 %b, <8 x i1> <i1 false, i1 false, i1 false, i1 false, i1 true, i1 false, i1 false, i1 false>)
  ret void
}

declare void @llvm.masked.store.v8bf16.p0(<8 x bfloat>, ptr, <8 x i1>)
