; In a tailcc function that signs its return address and pops stack arguments, autiasp can run before SP is restored, and fails. Here, part of the epilogue is outlined.
; RUN: llc -mtriple=aarch64-linux-gnu -mcpu=cortex-x4 -O2 -global-isel=false -fast-isel=false -aarch64-enable-gep-opt %s -o -

target triple = "aarch64-linux-gnu"

@f_neighbour0.f_data0 = internal constant float 0.5, align 8
@f_neighbour0.f_data6 = internal constant [2 x ptr] [ptr @f_neighbour0.f_callee2, ptr @f_neighbour0.f_callee4], align 8
@f_neighbour0.f_data3 = global [512 x i8] zeroinitializer, align 16
@f_neighbour0.f_data5 = global [512 x i8] zeroinitializer, align 16
@f_data0 = constant float 0.5, align 8
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

define tailcc { i32 } @f_neighbour0.f(float %a0, float %a1, [3 x float] %a2, ptr %a3, i9 signext %a4, i64 %a5, float %a6, i10 zeroext %a7, [3 x float] %a8, float %a9, i16 %a10, float %a11, i32 %a12, ptr align 16 %a13, i8 %a14, i29 %a15) nounwind "sign-return-address"="all" minsize {
entry:
  %v0 = extractvalue [3 x float] %a2, 0
  %v1 = extractvalue [3 x float] %a2, 1
  %v2 = extractvalue [3 x float] %a2, 2
  %v3 = getelementptr inbounds nuw i8, ptr %a3, i64 21
  %v4 = load i32, ptr %v3, align 1
  %v5 = add i32 %v4, 1
  %new2.0 = and i32 %v5, -32768
  %new2.1 = lshr exact i32 %new2.0, 3
  %new2.2 = and i32 %new2.1, 32767
  %new2.3 = or i32 %new2.0, %new2.2
  store i32 %new2.3, ptr %v3, align 1, !nontemporal !{i32 1}
  %v6 = extractvalue [3 x float] %a8, 0
  %v7 = extractvalue [3 x float] %a8, 1
  %v8 = extractvalue [3 x float] %a8, 2
  %v9 = and i64 %a5, 7
  %v10 = getelementptr inbounds [16 x i8], ptr %a13, i64 %v9
  call void @llvm.memset.p0.i64(ptr align 16 %v10, i8 %a14, i64 27, i1 false)
  %v11 = bitcast float %a6 to i32
  %v12 = and i32 %a12, %v11
  %v13 = load volatile float, ptr @f_neighbour0.f_data0, align 8
  %v14 = getelementptr nuw i32, ptr %a13, i64 28
  %v15 = load i32, ptr %v14, align 16
  %v16 = trunc i32 -1 to i29
  %v17 = add nsw i29 %a15, %v16
  %v18 = zext nneg i29 %v17 to i64
  %v19 = call float @f_external1(float poison)
  %v20 = fmul float -64.0, %v13
  %v21 = fadd float %v20, 0x43A0000000000000
  %v22 = fsub ninf nsz afn float %v21, %v19
  %v23 = and i64 %v18, 1
  %v24 = getelementptr inbounds nuw ptr, ptr @f_neighbour0.f_data6, i64 %v23
  %v25 = load ptr, ptr %v24, align 4
  %v26 = getelementptr nuw i8, ptr %a13, i64 1
  %v27 = getelementptr inbounds i64, ptr %a13, i64 1
  %v28 = load i64, ptr %v27, align 8
  %v29 = and i64 %v28, 127
  %v30 = getelementptr inbounds nuw i8, ptr %a13, i64 %v29
  %v31 = getelementptr inbounds nuw i8, ptr %a13, i64 256
  store volatile float %a0, ptr %v31, align 16
  %v32 = getelementptr inbounds i8, ptr %a13, i64 260
  %new3.0 = call float @llvm.maxnum.f32(float %a1, float -128.0)
  %new3.1 = call float @llvm.minnum.f32(float %new3.0, float -32.0)
  store float %new3.1, ptr %v32, align 4
  %v33 = zext nneg i9 %a4 to i16
  %v34 = getelementptr inbounds nuw i8, ptr %a13, i64 264
  store i16 %v33, ptr %v34, align 8
  %new0.0 = xor i10 %a7, -1
  %new0.1 = add i10 %new0.0, %new0.0
  %v35 = sext i10 %new0.1 to i16
  %v36 = getelementptr i8, ptr %a13, i64 266
  store i16 %v35, ptr %v36, align 2
  %v37 = getelementptr nuw i8, ptr %a13, i64 268
  store float %a9, ptr %v37, align 4
  %v38 = getelementptr inbounds i8, ptr %a13, i64 272
  store i16 %a10, ptr %v38, align 2
  %v39 = getelementptr inbounds nuw i8, ptr %a13, i64 276
  store float %a11, ptr %v39, align 4
  %v40 = getelementptr inbounds i8, ptr %a13, i64 280
  store float %v0, ptr %v40, align 8
  %v41 = getelementptr inbounds i8, ptr %a13, i64 284
  store float %v1, ptr %v41, align 4
  %v42 = getelementptr inbounds i8, ptr %a13, i64 288
  store volatile float %v2, ptr %v42, align 16
  %v43 = getelementptr inbounds nuw i8, ptr %a13, i64 292
  store float %v6, ptr %v43, align 4
  %v44 = getelementptr i8, ptr %a13, i64 296
  store float %v7, ptr %v44, align 1
  %v45 = getelementptr inbounds nuw i8, ptr %a13, i64 300
  store float %v8, ptr %v45, align 4
  %v46 = getelementptr inbounds nuw i8, ptr %a13, i64 304
  store float %v22, ptr %v46, align 4
  %new1.0 = xor i64 %v23, %v29
  %new1.1 = sext i10 %new0.1 to i128
  %new1.2 = mul i128 %new1.1, %new1.1
  %new1.3 = trunc i128 %new1.2 to i64
  %new1.4 = xor i64 %new1.0, %new1.3
  %new1.5 = or i64 %new1.0, %new1.4
  %new1.6 = icmp ne i64 %new1.5, 0
  %new1.7 = select i1 %new1.6, i32 %v12, i32 %v11
  %v47 = tail call tailcc { i32 } %v25(i32 %new1.7, i32 %a12, ptr %v26, ptr %v30)
  ret { i32 } %v47
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare float @f_external1(float)

define tailcc { i32 } @f_neighbour0.f_callee2(i32 %a0, i32 %a1, ptr %a2, ptr %a3) nounwind noinline {
entry:
  %v0 = getelementptr inbounds nuw i8, ptr %a2, i64 16
  %v1 = load i32, ptr %v0, align 1
  %v2 = add nuw i32 %v1, 1
  store i32 %v2, ptr %v0, align 1
  %v3 = getelementptr inbounds nuw i8, ptr %a3, i64 26
  %v4 = load i32, ptr %v3, align 1
  %v5 = add i32 %v4, 1
  store i32 %v5, ptr %v3, align 1
  %v6 = insertvalue { i32 } undef, i32 %a1, 0
  store i32 %a0, ptr getelementptr nuw (i8, ptr @f_neighbour0.f_data3, i64 256), align 2
  ret { i32 } %v6
}

define internal tailcc { i32 } @f_neighbour0.f_callee4(i32 %a0, i32 %a1, ptr %a2, ptr %a3) nounwind "patchable-function-entry"="2" noinline {
entry:
  %v0 = getelementptr inbounds nuw i8, ptr %a2, i64 8
  %v1 = load i32, ptr %v0, align 1
  %v2 = add i32 %v1, 1
  store i32 %v2, ptr %v0, align 1
  %v3 = getelementptr nuw i8, ptr %a3, i64 1
  %v4 = load i32, ptr %v3, align 1
  %v5 = add i32 %v4, 1
  store i32 %v5, ptr %v3, align 1
  %v6 = insertvalue { i32 } poison, i32 %a0, 0
  store i32 %a1, ptr getelementptr inbounds nuw (i8, ptr @f_neighbour0.f_data5, i64 256), align 16
  ret { i32 } %v6
}

; input: vscale=1 %a=0x40000000 %b=0x40400000 %c=[0x117,0x5be1b,0x1] %d=0x2 %e=[0x2a7976bb,0x26441146,0xb32b5223] %f=0x40800000 %g=0x2 %h=0x40400000 %i=0x4 %j=mem+624 %k=0x3 %l=0x40800000 %m=0x1 %n=0x3 %o=0x4 %p=0x2 mem+736=26e6272b mem+880=5f7b8879dda79477a734b9f25a5a7f539c0304e9a6dd1468afd37177fbcd0a70559da1fd65b88965 mem+928=14470c825cb05530 -> mem+625=00ffffffffffff mem+632=ffff0000000000000000 mem+880=000000400000404002000600000080400200 mem+900=00004040 mem+904=170100001bbe050001000000bb76792a mem+928=0000005d
; compiled-with: f_neighbour0.f f_neighbour0.f_callee2 f_neighbour0.f_callee4
define tailcc void @f(float %a, float %b, [3 x float] %c, i9 signext %d, [3 x float] %e, float %f, i16 %g, float %h, i32 %i, ptr align 16 %j, i10 %k, float %l, i1 %m, i32 %n, i32 %o, i64 %p) nounwind "sign-return-address"="all" minsize {
entry:
  %v0 = extractvalue [3 x float] %c, 0
  %v1 = extractvalue [3 x float] %c, 1
  %v2 = extractvalue [3 x float] %c, 2
  %v3 = extractvalue [3 x float] %e, 0
  %v4 = load volatile float, ptr @f_data0, align 8
  %v5 = call float @f_external1(float poison)
  %v6 = fadd float %l, 0x43A0000000000000
  %v7 = fsub ninf nsz afn float %v6, %v5
  %v8 = getelementptr nuw i8, ptr %j, i64 1
  %v9 = getelementptr inbounds nuw i8, ptr %j, i64 %p
  %v10 = getelementptr inbounds nuw i8, ptr %j, i64 256
  store volatile float %a, ptr %v10, align 16
  %v11 = getelementptr inbounds i8, ptr %j, i64 260
  store float %b, ptr %v11, align 4
  %v12 = zext nneg i9 %d to i16
  %v13 = getelementptr inbounds nuw i8, ptr %j, i64 264
  store i16 %v12, ptr %v13, align 8
  %v14 = add i10 %k, %k
  %v15 = sext i10 %v14 to i16
  %v16 = getelementptr i8, ptr %j, i64 266
  store i16 %v15, ptr %v16, align 2
  %v17 = getelementptr nuw i8, ptr %j, i64 268
  store float %f, ptr %v17, align 4
  %v18 = getelementptr inbounds i8, ptr %j, i64 272
  store i16 %g, ptr %v18, align 2
  %v19 = getelementptr inbounds nuw i8, ptr %j, i64 276
  store float %h, ptr %v19, align 4
  %v20 = getelementptr inbounds i8, ptr %j, i64 280
  store float %v0, ptr %v20, align 8
  %v21 = getelementptr inbounds i8, ptr %j, i64 284
  store float %v1, ptr %v21, align 4
  %v22 = getelementptr inbounds i8, ptr %j, i64 288
  store volatile float %v2, ptr %v22, align 16
  %v23 = getelementptr inbounds nuw i8, ptr %j, i64 292
  store float %v3, ptr %v23, align 4
  %v24 = getelementptr inbounds nuw i8, ptr %j, i64 304
  store float %v7, ptr %v24, align 4
  %v25 = select i1 %m, i32 %n, i32 %o
  %v26 = tail call tailcc { i32 } @f_callee2(i32 %v25, i32 %i, ptr %v8, ptr %v9)
  ret void
}

declare tailcc { i32 } @f_callee2(i32, i32, ptr, ptr) nounwind noinline
