; On Armv8.1-M, register allocation runs out of registers when a soft-float call lands between the start of a hardware loop and its body, as the counter has to stay in lr.
; RUN: llc -mtriple=thumbebv8.1m.main-none-eabihf -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "thumbebv8.1m.main-none-eabihf"

; input: %a=0x0 %b=mem %c=<0x0,0x0> %d=mem %e=mem -> mem=0000000000000000
define void @f(float %a, ptr %b, <2 x i64> %c, ptr %d, ptr %e) {
entry:
  %v0 = fadd float %a, %a
  br label %bb1

bb1:
  %v1 = phi ptr [ %b, %entry ], [ %v4, %bb1 ]
  %v2 = add <2 x i64> %c, %c
  %v3 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %v2)
  store i64 %v3, ptr %d
  %v4 = getelementptr i8, ptr %v1, i32 1
  %v5 = icmp ult ptr %v4, %e
  br i1 %v5, label %bb1, label %bb2

bb2:
  store float %v0, ptr %b
  ret void
}

declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>)
