; The machine outliner makes its call read a register that is not defined there, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+strict-align -O2 -global-isel=false -fast-isel=false -frame-pointer=non-leaf -enable-machine-outliner -verify-machineinstrs %s -o -

target triple = "aarch64-linux-gnu"

declare { i14, i1 } @llvm.uadd.with.overflow.i14(i14, i14)

; input: %a=mem %b=0x0 %c=0xffffffffffffffffffffffffffffffff -> ret=0xffff mem=ffffffffffffffffffffffffffffffff
; compiled-with: f_neighbour1.f
define i64 @f(ptr %a, i14 %b, i128 %c) {
entry:
  store i16 1, ptr %a
  %v0 = getelementptr i8, ptr %a, i32 2
  %v1 = load i16, ptr %v0, align 2
  %v2 = trunc i16 %v1 to i14
  %v3 = call { i14, i1 } @llvm.uadd.with.overflow.i14(i14 %v2, i14 %b)
  %v4 = extractvalue { i14, i1 } %v3, 1
  store i128 %c, ptr %a, align 16
  %v5 = getelementptr i8, ptr %a, i32 3
  %v6 = load i16, ptr %v5, align 1
  %v7 = zext i1 %v4 to i64
  %v8 = zext i16 %v6 to i64
  %v9 = add i64 %v8, %v7
  ret i64 %v9
}

define zeroext i14 @f_neighbour1.f(ptr align 16 %a0, i14 signext %a1, i128 %a2) nounwind {
entry:
  %v0 = getelementptr i8, ptr %a0, i64 6
  store i16 30840, ptr %v0, align 2
  %v1 = load i16, ptr %v0, align 2
  %v2 = getelementptr nuw i8, ptr %a0, i64 1
  store i16 2, ptr %v2, align 1
  %v3 = getelementptr inbounds nuw i8, ptr %a0, i64 2
  %v4 = load i16, ptr %v3, align 2
  %v5 = trunc i16 %v4 to i14
  %v6 = call { i14, i1 } @llvm.uadd.with.overflow.i14(i14 %v5, i14 %a1)
  %v7 = extractvalue { i14, i1 } %v6, 1
  %v8 = extractvalue { i14, i1 } %v6, 0
  %v9 = trunc i16 %v1 to i14
  %v10 = call { i14, i1 } @llvm.uadd.with.overflow.i14(i14 %v9, i14 -1)
  %v11 = extractvalue { i14, i1 } %v10, 1
  %v12 = zext i1 %v11 to i14
  %v13 = call { i14, i1 } @llvm.uadd.with.overflow.i14(i14 %v8, i14 %v12)
  %v14 = extractvalue { i14, i1 } %v13, 0
  store i128 %a2, ptr %a0, align 16
  %v15 = getelementptr inbounds i8, ptr %a0, i64 3
  %v16 = load i16, ptr %v15, align 1
  %v17 = zext i1 %v7 to i64
  %v18 = zext i16 %v16 to i64
  %v19 = shl nsw i64 %v18, 2
  %v20 = sub nsw i64 %v17, %v19
  %v21 = zext i14 %v14 to i64
  %v22 = add i64 %v21, %v20
  %v23 = add i64 %v18, %v22
  %v24 = icmp ult i64 %v23, %v22
  %v25 = zext i1 %v24 to i64
  %v26 = add i64 %v22, %v25
  %v27 = trunc i64 %v26 to i14
  ret i14 %v27
}
