; On Armv8-M Baseline, register allocation runs out of registers on an indirect tail call with a byval argument.
; RUN: llc -mtriple=thumbv6m-none-eabi -mcpu=cortex-m23 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbv6m-none-eabi"

; input: %a=0x0 %b=mem %c=mem %d=0x0 mem=099dc12759ccbe45f2d2865fb160e84d
define void @f(i1 %a, ptr %b, ptr %c, i32 %d) {
entry:
  %v0 = select i1 %a, ptr %b, ptr @external0
  tail call void %v0(ptr byval({ i8, i32, i8 }) %c, i32 %d)
  ret void
}

declare void @external0(ptr byval({ i8, i32, i8 }), i32)
