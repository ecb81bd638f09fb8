; The machine outliner leaves renamable on x29 in a function that reserves it, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64_be-linux-gnu -mattr=+bf16,+cssc,+strict-align -O2 -global-isel=false -fast-isel=false -enable-machine-outliner -verify-machineinstrs %s -o -

define i32 @f_neighbour0.f(i128 %a0, ptr align 16 %a1, i64 %a2) nounwind {
entry:
  %v0 = trunc i128 %a0 to i64
  %v1 = trunc i64 %v0 to i32
  %v2 = xor i32 %v1, -1
  %v3 = ashr i32 %v2, 24
  %v4 = add i32 %v3, -12
  %v5 = sub i32 0, %v4
  %v6 = ashr i32 %v5, 31
  %v7 = and i32 %v6, 536870911
  %v8 = getelementptr i8, ptr %a1, i64 3
  %v9 = getelementptr i8, ptr %v8, i64 1
  %v10 = sub i32 %v7, 0
  store i32 %v10, ptr %v9, align 2
  %v11 = getelementptr i8, ptr %v9, i64 3
  %v12 = load i8, ptr %v11, align 1
  %v13 = trunc i64 %a2 to i16
  %v14 = ashr i64 %a2, 16
  %v15 = trunc i64 %v14 to i16
  %v16 = ashr i64 %a2, 32
  %v17 = trunc i64 %v16 to i16
  %v18 = ashr i64 %a2, 48
  %v19 = trunc i64 %v18 to i16
  %v20 = getelementptr nuw { [59 x i16], [66 x i16] }, ptr %a1, i64 0, i32 1, i64 18
  %v21 = getelementptr inbounds nuw i8, ptr %v20, i64 2
  store i16 %v15, ptr %v21, align 2, !nontemporal !{i32 1}
  %v22 = getelementptr inbounds nuw i8, ptr %v20, i64 4
  store i16 %v17, ptr %v22, align 2
  call void asm sideeffect "", "~{x0},~{x1},~{x2},~{x3},~{x4},~{x5},~{x6},~{x7},~{x8},~{x9},~{x10},~{x11},~{x12},~{x13},~{x14},~{x15},~{x16},~{x17},~{x18},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28},~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7},~{v8},~{v9},~{v10},~{v11},~{v12},~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{v19},~{v20},~{v21},~{v22},~{v23},~{v24},~{v25},~{v26},~{v27},~{v28},~{v29},~{v30},~{v31},~{lr},~{cc},~{memory}"()
  %v23 = call i32 @llvm.smax.i32(i32 %v7, i32 -1)
  %v24 = getelementptr inbounds i8, ptr %a1, i64 256
  store i8 %v12, ptr %v24, align 16
  %v25 = getelementptr i8, ptr %a1, i64 258
  store i16 %v13, ptr %v25, align 1
  %v26 = getelementptr inbounds i8, ptr %a1, i64 260
  store i16 %v19, ptr %v26, align 4
  ret i32 %v23
}

declare i32 @llvm.smax.i32(i32, i32)

; input: %a0=0x20000000000010000 %a1=mem+368 %a2=0xffffffffffffffff -> ret=0x1fffffff mem+372=1fffffff mem+524=ffffffff mem+624=ff mem+626=ffffffff
; compiled-with: f_neighbour0.f
define i32 @f(i128 %a0, ptr align 16 %a1, i64 %a2) nounwind optsize minsize {
entry:
  %v0 = trunc i128 %a0 to i64
  %v1 = trunc i64 %v0 to i32
  %v2 = xor i32 %v1, -1
  %v3 = ashr i32 %v2, 24
  %v4 = add i32 %v3, -12
  %v5 = add i32 0, %v4
  %v6 = ashr i32 %v5, 31
  %v7 = and i32 %v6, 536870911
  %v8 = getelementptr i8, ptr %a1, i64 3
  %v9 = getelementptr i8, ptr %v8, i64 1
  %v10 = sub i32 %v7, 0
  store i32 %v10, ptr %v9, align 2
  %v11 = getelementptr i8, ptr %v9, i64 3
  %v12 = load i8, ptr %v11, align 1
  %v13 = trunc i64 %a2 to i16
  %v14 = ashr i64 %a2, 16
  %v15 = trunc i64 %v14 to i16
  %v16 = ashr i64 %a2, 32
  %v17 = trunc i64 %v16 to i16
  %v18 = ashr i64 %a2, 48
  %v19 = trunc i64 %v18 to i16
  %v20 = getelementptr nuw { [59 x i16], [66 x i16] }, ptr %a1, i64 0, i32 1, i64 18
  %v21 = getelementptr inbounds nuw i8, ptr %v20, i64 2
  store i16 %v15, ptr %v21, align 2, !nontemporal !{i32 1}
  %v22 = getelementptr inbounds nuw i8, ptr %v20, i64 4
  store i16 %v17, ptr %v22, align 2
  call void asm sideeffect "", "~{x0},~{x1},~{x2},~{x3},~{x4},~{x5},~{x6},~{x7},~{x8},~{x9},~{x10},~{x11},~{x12},~{x13},~{x14},~{x15},~{x16},~{x17},~{x18},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28},~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7},~{v8},~{v9},~{v10},~{v11},~{v12},~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{v19},~{v20},~{v21},~{v22},~{v23},~{v24},~{v25},~{v26},~{v27},~{v28},~{v29},~{v30},~{v31},~{lr},~{cc},~{memory}"()
  %v23 = call i32 @llvm.smax.i32(i32 %v7, i32 -1)
  %v24 = getelementptr inbounds i8, ptr %a1, i64 256
  store i8 %v12, ptr %v24, align 16
  %v25 = getelementptr i8, ptr %a1, i64 258
  store i16 %v13, ptr %v25, align 1
  %v26 = getelementptr inbounds i8, ptr %a1, i64 260
  store i16 %v19, ptr %v26, align 4
  ret i32 %v23
}
