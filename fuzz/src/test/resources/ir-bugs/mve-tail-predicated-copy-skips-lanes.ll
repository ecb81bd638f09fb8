; A loop becomes tail-predicated, so the copy that supplies the inactive lanes of its result skips them.
; With 6 words of 1, b = 20 and idle = 7, the result must be 21, 21, 7, 7.
; LLVM 22 has that right, but still takes a count that is not positive for a huge unsigned one.
target triple = "thumbv8.1m.main-unknown-none-eabihf"

declare <4 x i1> @llvm.arm.mve.vctp32(i32)
declare <4 x i32> @llvm.masked.load.v4i32.p0v4i32(<4 x i32>*, i32, <4 x i1>, <4 x i32>)
declare <4 x i32> @llvm.arm.mve.add.predicated.v4i32.v4i1(<4 x i32>, <4 x i32>, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0v4i32(<4 x i32>, <4 x i32>*, i32, <4 x i1>)
define <4 x i32> @f(<4 x i32>* %p, i32 %n, <4 x i32> %b, <4 x i32> %idle) "target-cpu"="cortex-m55" {
entry:
  br label %loop
loop:
  %left = phi i32 [ %n, %entry ], [ %less, %loop ]
  %at = phi <4 x i32>* [ %p, %entry ], [ %next, %loop ]
  %on = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0v4i32(<4 x i32>* %at, i32 4, <4 x i1> %on, <4 x i32> zeroinitializer)
  %sum = call <4 x i32> @llvm.arm.mve.add.predicated.v4i32.v4i1(<4 x i32> %v, <4 x i32> %b, <4 x i1> %on, <4 x i32> %idle)
  call void @llvm.masked.store.v4i32.p0v4i32(<4 x i32> %sum, <4 x i32>* %at, i32 4, <4 x i1> %on)
  %next = getelementptr <4 x i32>, <4 x i32>* %at, i32 1
  %less = add nsw i32 %left, -4
  %more = icmp sgt i32 %left, 4
  br i1 %more, label %loop, label %done
done:
  ret <4 x i32> %sum
}
