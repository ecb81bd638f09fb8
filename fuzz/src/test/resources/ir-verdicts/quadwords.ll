; Right code for the accesses of SVE2.1 whose elements have 128 bits.
; RUN: llc -mtriple=aarch64 -mattr=+sve2p1 %s

define void @widened_and_narrowed(<vscale x 1 x i1> %on, ptr %p, ptr %q) {
  %v = call <vscale x 4 x i32> @llvm.aarch64.sve.ld1uwq.nxv4i32(<vscale x 1 x i1> %on, ptr %p)
  call void @llvm.aarch64.sve.st1wq.nxv4i32(<vscale x 4 x i32> %v, <vscale x 1 x i1> %on, ptr %q)
  ret void
}

define { <vscale x 4 x i32>, <vscale x 4 x i32> } @pairs(<vscale x 4 x i1> %on, ptr %p) {
  %r = call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.aarch64.sve.ld2q.sret.nxv4i32(<vscale x 4 x i1> %on, ptr %p)
  ret { <vscale x 4 x i32>, <vscale x 4 x i32> } %r
}

define <vscale x 8 x i16> @gathered(<vscale x 1 x i1> %on, ptr %p, <vscale x 2 x i64> %any) {
  %at = and <vscale x 2 x i64> %any, splat (i64 31)
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.ld1q.gather.index.nxv8i16(<vscale x 1 x i1> %on, ptr %p, <vscale x 2 x i64> %at)
  ret <vscale x 8 x i16> %r
}
