; With -enable-ipra, the machine outliner saves the link register in a register that callers take to be preserved.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+cssc,+sha3,+strict-align,+alternate-sextload-cvt-f32-pattern -O2 -global-isel=false -fast-isel=false -aarch64-enable-gep-opt -enable-ipra %s -o -

@f_data1 = global [512 x i8] zeroinitializer, align 16
@f_neighbour1.f_data1 = global [512 x i8] zeroinitializer, align 16

; input: %a0=mem+432 %a1=0x4 %a2=0x2 %a3=0x3 %a4=0x4 %a5=0x2 %a6=0x3 %a7=0x4 %a8=0x40000000 %a9=0x3 %a10=mem+448 %a11=mem+496 %a12=0x3 %a13=0x4 %a14=0x2 mem+448=d8d7ea5fa71fce05 mem+560=cdbf9b04fc4001d9 -> mem+432=02000000ff7f0000 mem+454=ffff mem+561=c09b04fc mem+704=030000000000000000000000000000000000000000000000ce05 mem+736=040000000000000002000000000000000400000000000000020000000000000000000040 mem+776=0000000000000000 @f_data1+256=0100000003
; compiled-with: f_callee0 f_neighbour1.f f_neighbour1.f_callee0
define void @f(ptr sret({ i16, i16, i16, i16 }) align 2 %a0, i64 %a1, i64 %a2, i64 %a3, i64 %a4, i64 %a5, i64 %a6, i64 %a7, float %a8, i128 %a9, ptr align 16 noalias %a10, ptr align 16 dereferenceable(128) %a11, i8 %a12, i16 range(i16 -4096, 4096) %a13, i16 signext range(i16 -2048, 2048) %a14) {
entry:
  %v0 = call i64 @llvm.pdep.i64(i64 %a7, i64 %a3)
  %v1 = getelementptr inbounds i8, ptr %a10, i64 6
  %v2 = ptrtoint ptr %v1 to i128
  %v3 = inttoptr i128 %v2 to ptr
  %v4 = atomicrmw min ptr %v3, i16 -1 acq_rel, align 2
  %v5 = ptrtoint ptr %a11 to i64
  %v6 = add i64 %v5, 52
  %v7 = inttoptr i64 %v6 to ptr
  %v8 = call swifttailcc i64 @f_callee0(i32 1, ptr %v7, i8 zeroext %a12, i64 4294967295)
  %v11 = call i8 @llvm.ctpop.i8(i8 %a12)
  %v12 = icmp ult i8 %v11, 2
  br i1 %v12, label %b9, label %b10

b9:
  %v13 = insertvalue { i16, i16, i16, i16 } poison, i16 %v4, 0
  %v14 = trunc i128 %a9 to i64
  %v15 = icmp eq i64 %v14, 256
  %v16 = trunc i64 %v0 to i16
  %v17 = select i1 %v15, i16 %a13, i16 %v16
  %v18 = udiv i16 %v17, 8738
  %v19 = urem i16 %v17, 8738
  %v20 = add i16 %v18, %v19
  %v21 = insertvalue { i16, i16, i16, i16 } %v13, i16 %v20, 1
  %v22 = and i16 %v18, -4081
  %v23 = shl i16 %v20, 4
  %v24 = and i16 %v23, 4080
  %v25 = xor i16 %v22, %v24
  %v26 = insertvalue { i16, i16, i16, i16 } %v21, i16 %v25, 2
  %v27 = insertvalue { i16, i16, i16, i16 } %v26, i16 -4, 3
  store { i16, i16, i16, i16 } %v27, ptr %a0, align 2
  ret void

b10:
  %v28 = getelementptr nusw i8, ptr %a10, i64 256
  store i128 %a9, ptr %v28, align 16, !nontemporal !{i32 1}
  %v29 = getelementptr inbounds i8, ptr %a10, i64 272
  store i64 %v0, ptr %v29, align 16
  %v30 = getelementptr i8, ptr %a10, i64 280
  store i16 %v4, ptr %v30, align 8
  %v31 = ashr i64 %a6, 13
  %v32 = lshr i64 %v8, 13
  %v33 = and i64 %v32, %v31
  %v34 = insertvalue { i16, i16, i16, i16 } zeroinitializer, i16 %a14, 0
  %v35 = and i16 %v4, 15
  %v36 = call i16 @llvm.sshl.sat.i16(i16 %v4, i16 %v35)
  %v37 = insertvalue { i16, i16, i16, i16 } %v34, i16 %v36, 2
  %v38 = getelementptr inbounds i8, ptr %a10, i64 288
  store i64 %a1, ptr %v38, align 16
  %v39 = getelementptr inbounds nuw i8, ptr %a10, i64 296
  store i64 %a2, ptr %v39, align 8
  %v40 = getelementptr inbounds nuw i8, ptr %a10, i64 304
  store i64 %a4, ptr %v40, align 2
  %v41 = getelementptr i8, ptr %a10, i64 312
  store i64 %a5, ptr %v41, align 8
  %v42 = getelementptr inbounds nuw i8, ptr %a10, i64 320
  store float %a8, ptr %v42, align 16
  %v43 = getelementptr nuw i8, ptr %a10, i64 328
  store volatile i64 %v33, ptr %v43, align 8
  store { i16, i16, i16, i16 } %v37, ptr %a0, align 2
  ret void
}

declare i64 @llvm.pdep.i64(i64, i64)

define swifttailcc i64 @f_callee0(i32 %a0, ptr %a1, i8 zeroext %a2, i64 %a3) nounwind optsize minsize noinline {
entry:
  %v0 = getelementptr inbounds nuw i8, ptr %a1, i64 13
  %v1 = load volatile i32, ptr %v0, align 1
  %v2 = add i32 %v1, 1
  store i32 %v2, ptr %v0, align 1
  store i32 %a0, ptr getelementptr nusw nuw (i8, ptr @f_data1, i64 256), align 16
  %v3 = getelementptr inbounds i8, ptr @f_data1, i64 260
  store i8 %a2, ptr %v3, align 1
  ret i64 %a3
}

declare i8 @llvm.ctpop.i8(i8)
declare i16 @llvm.sshl.sat.i16(i16, i16)

define void @f_neighbour1.f(ptr sret({ i16, i16, i16, i16 }) align 2 %a0, i64 %a1, i64 %a2, i64 %a3, i64 %a4, i64 %a5, i64 %a6, i64 %a7, float %a8, i128 %a9, ptr align 16 noalias %a10, ptr align 16 dereferenceable(128) %a11, i8 %a12, i16 range(i16 -4096, 4096) %a13) {
entry:
  %v0 = call i64 @llvm.pdep.i64(i64 %a7, i64 %a3)
  %v1 = getelementptr inbounds i8, ptr %a10, i64 6
  %v2 = ptrtoint ptr %v1 to i128
  %v3 = inttoptr i128 %v2 to ptr
  %v4 = atomicrmw min ptr %v3, i16 -1 acq_rel, align 2
  %v5 = ptrtoint ptr %a11 to i64
  %v6 = add i64 %v5, 52
  %v7 = inttoptr i64 %v6 to ptr
  %v8 = call swifttailcc i64 @f_neighbour1.f_callee0(i32 1, ptr %v7, i8 zeroext %a12, i64 4294967295)
  %v11 = call i8 @llvm.ctpop.i8(i8 %a12)
  %v12 = icmp ult i8 %v11, 2
  br i1 %v12, label %b9, label %b10

b9:
  %v13 = insertvalue { i16, i16, i16, i16 } poison, i16 %v4, 0
  %v14 = trunc i128 %a9 to i64
  %v15 = icmp eq i64 %v14, 256
  %v16 = trunc i64 %v0 to i16
  %v17 = select i1 %v15, i16 %a13, i16 %v16
  %v18 = udiv i16 %v17, 8738
  %v19 = urem i16 %v17, 8738
  %v20 = add i16 %v18, %v19
  %v21 = insertvalue { i16, i16, i16, i16 } %v13, i16 %v20, 1
  %v22 = and i16 %v18, -4081
  %v23 = shl i16 %v20, 4
  %v24 = and i16 %v23, 4080
  %v25 = xor i16 %v22, %v24
  %v26 = insertvalue { i16, i16, i16, i16 } %v21, i16 %v25, 2
  %v27 = insertvalue { i16, i16, i16, i16 } %v26, i16 -4, 3
  store { i16, i16, i16, i16 } %v27, ptr %a0, align 2
  ret void

b10:
  %v28 = getelementptr nusw i8, ptr %a10, i64 256
  store i128 %a9, ptr %v28, align 16, !nontemporal !{i32 1}
  %v29 = getelementptr inbounds i8, ptr %a10, i64 272
  store i64 %v0, ptr %v29, align 16
  %v30 = getelementptr i8, ptr %a10, i64 280
  store i16 %v4, ptr %v30, align 8
  %v31 = getelementptr inbounds nuw i8, ptr %a10, i64 40
  %v32 = load i64, ptr %v31, align 8
  %v33 = getelementptr i8, ptr %a10, i64 32
  %v34 = load i64, ptr %v33, align 16
  %v35 = getelementptr inbounds i8, ptr %a10, i64 72
  store i64 %v34, ptr %v35, align 8
  %v36 = getelementptr i8, ptr %a10, i64 80
  store i64 %v32, ptr %v36, align 16
  %v37 = insertvalue { i16, i16, i16, i16 } { i16 0, i16 255, i16 254, i16 1 }, i16 %a13, 0
  %v38 = getelementptr nuw i8, ptr %a10, i64 288
  store i64 %a1, ptr %v38, align 16
  %v39 = getelementptr inbounds nuw i8, ptr %a10, i64 296
  store i64 %a2, ptr %v39, align 8
  %v40 = getelementptr i8, ptr %a10, i64 304
  store i64 %a4, ptr %v40, align 16
  %v41 = getelementptr inbounds nuw i8, ptr %a10, i64 312
  store i64 %a5, ptr %v41, align 8
  %v42 = getelementptr inbounds i8, ptr %a10, i64 320
  store i64 %a6, ptr %v42, align 16
  %v43 = getelementptr inbounds i8, ptr %a10, i64 328
  store float %a8, ptr %v43, align 2
  %v44 = getelementptr nusw nuw i8, ptr %a10, i64 336
  store i64 %v8, ptr %v44, align 16
  store { i16, i16, i16, i16 } %v37, ptr %a0, align 2
  ret void
}

define swifttailcc i64 @f_neighbour1.f_callee0(i32 %a0, ptr %a1, i8 zeroext %a2, i64 %a3) nounwind optsize minsize noinline {
entry:
  %v0 = getelementptr inbounds nuw i8, ptr %a1, i64 13
  %v1 = load volatile i32, ptr %v0, align 1
  %v2 = add i32 %v1, 1
  store i32 %v2, ptr %v0, align 1
  store i32 %a0, ptr getelementptr nusw nuw (i8, ptr @f_neighbour1.f_data1, i64 256), align 16
  %v3 = getelementptr inbounds i8, ptr @f_neighbour1.f_data1, i64 260
  store i8 %a2, ptr %v3, align 1
  ret i64 %a3
}
