; Right code for SVE. The stated results are worked out from LangRef and Arm's manual.

; input: vscale=2 %v=<1,2,3,4> %on=<1,0,0,1> -> ret=<4,0,0,1>
define <vscale x 2 x i64> @reversed(<vscale x 2 x i64> %v, <vscale x 2 x i1> %on) {
  %back = call <vscale x 2 x i64> @llvm.vector.reverse(<vscale x 2 x i64> %v)
  %r = select <vscale x 2 x i1> %on, <vscale x 2 x i64> %back, <vscale x 2 x i64> zeroinitializer
  ret <vscale x 2 x i64> %r
}

; input: vscale=1 %h=<1.5,-2> %n=<1,-1> -> ret=<0,1>
define <vscale x 2 x i1> @unpacked(<vscale x 2 x half> %h, <vscale x 2 x i8> %n) {
  %f = sitofp <vscale x 2 x i8> %n to <vscale x 2 x half>
  %r = fcmp olt <vscale x 2 x half> %h, %f
  ret <vscale x 2 x i1> %r
}

; The last vector finds no registers, here and in the call.
define <vscale x 4 x i64> @in_memory(<vscale x 8 x i64> %a, <vscale x 8 x i64> %b, i32 %n, <vscale x 4 x i64> %c) {
  %r = call <vscale x 4 x i64> @external(<vscale x 8 x i64> %b, <vscale x 8 x i64> %a, <vscale x 4 x i64> %c, i32 %n)
  %s = add <vscale x 4 x i64> %r, %c
  ret <vscale x 4 x i64> %s
}
declare <vscale x 4 x i64> @external(<vscale x 8 x i64>, <vscale x 8 x i64>, <vscale x 4 x i64>, i32)

define <vscale x 4 x i32> @across_a_plain_call(<vscale x 4 x i32> %v, <vscale x 4 x i1> %on) {
  call void @plain()
  %r = select <vscale x 4 x i1> %on, <vscale x 4 x i32> %v, <vscale x 4 x i32> splat (i32 7)
  ret <vscale x 4 x i32> %r
}
declare void @plain()

; The lanes that the first sum leaves undefined do not spoil the others.
; input: vscale=1 %on=<1,0> %v=<3,4> -> ret=12
define i64 @active_lanes(<vscale x 2 x i1> %on, <vscale x 2 x i64> %v) {
  %twice = call <vscale x 2 x i64> @llvm.aarch64.sve.add.u(<vscale x 2 x i1> %on, <vscale x 2 x i64> %v, <vscale x 2 x i64> %v)
  %again = call <vscale x 2 x i64> @llvm.aarch64.sve.add.u(<vscale x 2 x i1> %on, <vscale x 2 x i64> %twice, <vscale x 2 x i64> %twice)
  %r = call i64 @llvm.aarch64.sve.uaddv(<vscale x 2 x i1> %on, <vscale x 2 x i64> %again)
  ret i64 %r
}

; input: vscale=1 %on=<1,0> %p=mem+8 %at=<-1,900> mem+7=2a -> ret=<42,0>
define <vscale x 2 x i64> @gathered(<vscale x 2 x i1> %on, ptr %p, <vscale x 2 x i64> %at) {
  %bytes = call <vscale x 2 x i8> @llvm.aarch64.sve.ldff1.gather.nxv2i8(<vscale x 2 x i1> %on, ptr %p, <vscale x 2 x i64> %at)
  %r = zext <vscale x 2 x i8> %bytes to <vscale x 2 x i64>
  ret <vscale x 2 x i64> %r
}

define <vscale x 4 x i32> @first_faulting(<vscale x 4 x i1> %on, ptr %p) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ldff1.nxv4i32(<vscale x 4 x i1> %on, ptr %p)
  ret <vscale x 4 x i32> %r
}

define <vscale x 2 x i64> @replicated(<vscale x 2 x i1> %on, ptr %p) "target-features"="+sve,+f64mm" {
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.ld1ro.nxv2i64(<vscale x 2 x i1> %on, ptr %p)
  ret <vscale x 2 x i64> %r
}

define void @interleaved(<vscale x 8 x i16> %a, <vscale x 8 x i16> %b, <vscale x 8 x i1> %on, ptr %p) {
  call void @llvm.aarch64.sve.st2.nxv8i16(<vscale x 8 x i16> %a, <vscale x 8 x i16> %b, <vscale x 8 x i1> %on, ptr %p)
  ret void
}
