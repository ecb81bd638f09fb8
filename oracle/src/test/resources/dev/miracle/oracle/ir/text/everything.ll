; One of each form that the parser reads.
target triple = "aarch64-linux-gnu"
module asm "nop"
$group = comdat any
%pair = type { i32, %inner }
%inner = type <{ i8, half }>

@0 = private constant [4 x i8] c"a\00\FF\\"
@"odd name" = weak_odr thread_local(initialexec) global %pair { i32 u0x10, %inner <{ i8 -1, half 1.5 }> }, section "s", comdat($group), align 8
@table = global [2 x ptr] [ptr blockaddress(@flow, %"7"), ptr getelementptr inbounds (i8, ptr @0, i64 1)]
@floats = global { float, double, fp128, bfloat } { float 0x7FF4000000000000, double -0.0, fp128 0xL00000000000000013FFF000000000000, bfloat 0xR3F80 }
@outside = external global x86_fp80
@other = alias i8, getelementptr (i8, ptr @0, i64 2)

declare !custom !3 preserve_mostcc noundef i32 @callee(ptr nocapture byval(%pair) align 4, ...) unnamed_addr #0
declare i32 @personality(...)

define internal range(i32 0, 9) i32 @flow(i32 signext, ptr %p) #0 section "t" align 16 !dbg !5 {
  %2 = add nuw nsw i32 %0, 1
    #dbg_value(!DIArgList(i32 %2, i32 %0), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !8)
  switch i32 %2, label %3 [ i32 1, label %"7"
                            i32 2, label %"7" ]
3:
  indirectbr ptr %p, [label %"7", label %end]
"7":
  %v = phi i32 [ 1, %1 ], [ 1, %1 ], [ %2, %3 ]
  %c = icmp samesign ult i32 %v, 3
  br i1 %c, label %end, label %dead, !prof !3
dead:
  unreachable
end:
  ret i32 0
}

define <2 x float> @values(<2 x float> %x, <vscale x 4 x i32> %s, ptr %p, %pair %a) "key"="value" {
  %slot = alloca %pair, i32 2, align 8
  %field = getelementptr inbounds nuw %pair, ptr %slot, i64 1, i32 1, i32 0
  %n = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4, !range !0
  store i8 0, ptr %field
  %old = atomicrmw umax ptr %p, i32 %n seq_cst
  %both = cmpxchg weak ptr %p, i32 %old, i32 0 acq_rel monotonic, align 4
  fence release
  %h = extractvalue %pair %a, 1, 1
  %b = insertvalue %pair %a, half %h, 1, 1
  %f = fpext half %h to float
  %y = insertelement <2 x float> %x, float %f, i64 1
  %z = shufflevector <2 x float> %y, <2 x float> poison, <2 x i32> <i32 1, i32 undef>
  %w = fmul fast <2 x float> %z, splat (float 2.5e+00)
  %t = add <vscale x 4 x i32> %s, splat (i32 7)
  %e = extractelement <vscale x 4 x i32> %t, i32 0
  %m = call i32 @llvm.umax(i32 %e, i32 1)
  %wide = call i64 @llvm.umax(i64 2, i64 ptrtoint (ptr @table to i64))
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4) ]
  tail call preserve_mostcc i32 (ptr, ...) @callee(ptr byval(%pair) %slot, i32 zeroext %m) nounwind
  call void asm sideeffect "nop", "~{memory}"()
  %next = va_arg ptr %p, i32
  %r = select nnan i1 false, <2 x float> zeroinitializer, <2 x float> %w
  ret <2 x float> %r
}

define void @throws() personality ptr @personality {
  invoke void @throws() #0 to label %done unwind label %pad ; a comment
pad:
  %caught = landingpad %pair cleanup
  resume %pair %caught
done:
  ret void
}

attributes #0 = { nounwind memory(argmem: read) alignstack=16 "frame-pointer"="all" }
!llvm.module.flags = !{!1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 0, i32 5}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !4, emissionKind: FullDebug)
!3 = !{!"branch_weights", i32 1, i32 2}
!4 = !DIFile(filename: "a.c", directory: "/")
!5 = distinct !DISubprogram(name: "flow", file: !4, type: !6, spFlags: DISPFlagDefinition, unit: !2)
!6 = !DISubroutineType(types: !{null})
!7 = !DILocalVariable(name: "n", scope: !5)
!8 = !DILocation(line: 1, scope: !5)
