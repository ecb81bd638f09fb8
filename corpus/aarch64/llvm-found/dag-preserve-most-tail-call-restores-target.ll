; An indirect tail call from a preserve_mostcc function holds its target in x9, which the epilogue restores before the branch.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-a35 -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem %b=0x0 %c=0x0 %d=0x0 %e=0x0 %f=0x0 %g=mem mem=099dc12759ccbe45 -> ret=0x65 mem=89ba2acc67a1a1a88001102100000000 mem+166=2000 mem+168=1021000000000000000000000000
define preserve_mostcc i8 @f(ptr %a, i8 %b, i8 %c, i32 %d, i8 %e, i32 %f, ptr %g) {
entry:
  %v0 = trunc i32 %d to i8
  %v1 = icmp eq i8 %c, %v0
  %v2 = zext i1 %v1 to i8
  %v3 = load i8, ptr %g
  %v4 = add i32 %f, 1
  %v5 = getelementptr i8, ptr %a, i32 %v4
  %v6 = load i8, ptr %v5
  %v7 = add i8 %v3, %v6
  %v8 = call i8 @llvm.smul.fix.sat.i8(i8 0, i8 1, i32 5)
  %v9 = trunc i8 %v8 to i1
  %v10 = select i1 %v9, ptr @external0, ptr @external1
  %v11 = zext i8 %v7 to i32
  %v12 = getelementptr i8, ptr %a, i32 %v11
  %v13 = add i8 %e, %v2
  %v14 = musttail call preserve_mostcc i8 %v10(ptr %v12, i8 %v3, i8 %v13, i32 %v4, i8 0, i32 0, ptr %a)
  ret i8 %v14
}

declare i8 @llvm.smul.fix.sat.i8(i8, i8, i32)
declare preserve_mostcc i8 @external0(ptr, i8, i8, i32, i8, i32, ptr)
declare preserve_mostcc i8 @external1(ptr, i8, i8, i32, i8, i32, ptr)
