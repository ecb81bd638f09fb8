# Bugs of LLVM, for --known. docs/llvm-bugs.md describes them, and docs/findings.md this format.
- case: aarch64/llvm-bugs/assert-zext-const-crash.mir
  versions: 22-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/assert-zext-const-garbage.mir
  versions: 22-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/assert-zext-const-s64.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/crash-fcmp-true-in-conjunction.mir
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/58050
- case: aarch64/llvm-bugs/crash-fcmp-true-select.mir
  versions: 14
  isel: global
  link: https://github.com/llvm/llvm-project/issues/58050
- case: aarch64/llvm-bugs/crash-insert-lane-out-of-range.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57282
- case: aarch64/llvm-bugs/divrem-pairs-wrong-operands.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55287
- case: aarch64/llvm-bugs/fshl-undef-amount.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55003
- case: aarch64/llvm-bugs/fshr-s11-variable-amount.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/56664
- case: aarch64/llvm-bugs/indexed-truncating-store.mir
  versions: 19-22
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/pull/175747
- case: aarch64/llvm-bugs/insert-lane-s1-index.mir
  versions: 14
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57282
- case: aarch64/llvm-bugs/lshr-past-and-mask.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55129
- case: aarch64/llvm-bugs/nsw-kept-after-reassociation.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/210470
- case: aarch64/llvm-bugs/select-of-two-load-widths.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/53524
- case: aarch64/llvm-bugs/select-on-fcmp-false.mir
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/90532
- case: aarch64/llvm-bugs/sitofp-vector-double-rounding.mir
  versions: 14-19
  isel: global
  link: https://github.com/llvm/llvm-project/pull/132703
- case: aarch64/llvm-bugs/store-v2s100-packed.mir
  versions: 14-19
  isel: global
  link: https://github.com/llvm/llvm-project/pull/136739
- case: aarch64/llvm-bugs/umulo-sub-imm.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-abdu-of-all-ones.mir
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sdivfix-odd-lanes.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-exact-sdiv-by-minus-one.mir
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/fcmp-false-before-loop.mir
  versions: 14-22
  isel: global
  link: docs/llvm-bugs.md
- case: arm/llvm-found/negated-fma-of-zero.mir
  versions: 14-
  isel: global, dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/pool-load-s64.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: arm/llvm-found/umulfixsat-s64.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/pool-load-is-conditional.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: mve/llvm-found/compress-of-predicate.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/extend-splat-of-five-lanes.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/fcmp-with-splat-and-nan.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/frexp-of-two-doubles.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/ldexp-of-two-doubles.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/sext-of-masked-load.mir
  versions: 14, 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/variable-lane-of-predicate.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/fptoui-sat-of-signalling-nan.mir
  versions: 14-22
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/insert-variable-lane-of-predicate.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/sdivfix-of-sixteen-halfwords.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/smin-of-frozen-undef.mir
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/address-of-wrapped-product.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/extending-load-extended-both-ways.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/ptrmask-of-all-ones.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/unmerge-within-a-word.mir
  versions: 14-22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/indexed-store-truncates-nothing.mir
  versions: 19-22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/indexed-offset-out-of-range.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-of-frozen-halfword.mir
  versions: 14
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-of-frozen-halfword.mir
  versions: 19-22
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/rotate-by-zero-is-not-disjoint.mir
  versions: 22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/remainder-of-undefined-value.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/double-of-undefined-value.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/cmpxchg-clobbers-flags.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fcmp-true-is-false.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/negated-fma-of-zero.mir
  versions: 14-
  isel: global, dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/half-fma-rounds-twice.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/sqrt-of-quad-constant.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/quad-of-undefined-integer.mir
  versions: 14-22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/smulo-of-eight-words.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/splat-of-truncated-lane.mir
  versions: 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/compare-with-own-difference.mir
  versions: 19
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/load-hoisted-from-dead-loop.mir
  versions: 19
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/assert-align-known-bits.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/abdu-of-three-lanes.mir
  versions: 22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/saturating-half-to-s128.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/copysign-of-quad-and-double.mir
  versions: 22
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/quad-of-constant-integer.mir
  versions: 19-22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-sum-overflows-amount.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-amount-read-as-signed.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fneg-of-half-quiets-nan.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/divrem-of-vectors.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/splat-of-second-operand.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/zext-of-freeze.mir
  versions: 14
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/and-of-or-with-constants.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/sub-of-product-and-large-constant.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/ptr-add-of-extended-constant.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/rotate-of-odd-width.mir
  versions: 14
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/wide-shift-by-zero.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-of-anyext.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/unmerge-of-truncated-word.mir
  versions: 14-22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/vector-fcmp-false.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/abds-of-sixteen-halfwords.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/extract-from-wide-constant.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/wide-shift-of-xor.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-of-overshifted-byte.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/srem-of-two-bits.mir
  versions: 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/copysign-of-mixed-widths.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/ctlz-of-predicate.mir
  versions: 22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shuffle-to-more-lanes.mir
  versions: 19-22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/uaddo-of-truncated-constant.mir
  versions: 19
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/cmpxchg-with-unused-result.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/pointer-constant.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: arm/llvm-found/offset-from-fixed-point-product.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/umax-of-frozen-undef.mir
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/funnel-shift-of-narrow-amount.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/concat-of-three-lanes.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-pair-of-negative-amount.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-concat-after-constant.mir
  versions: 22-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/insert-into-wide-value.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fmad-of-constants-is-fused.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/select-of-negative-zero.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-of-xor-overflows-amount.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/atomic-store-of-float-byte.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/bit-test-above-extended-byte.mir
  versions: 14-19
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/zero-read-as-stack-pointer.mir
  versions: 19
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/compare-of-constant-vectors.mir
  versions: 19
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/load-of-five-bit-lanes.mir
  versions: 19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/narrowed-shift-of-zext.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/negative-lane-of-wide-vector.mir
  versions: 14
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/negative-lane-of-wide-vector.mir
  versions: 19
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/vector-of-float-constants.mir
  versions: 19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/anyext-of-three-loaded-lanes.mir
  versions: 19
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/ptr-add-of-truncated-constant.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/hint-on-three-narrow-lanes.mir
  versions: 19-
  opt: 0
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-frexp-of-eight-halves.mir
  versions: 19-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-copysign-of-half-quiets-nan.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: mve/llvm-found/predicate-of-truncated-constants.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/smulfixsat-s224.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/frexp-of-two-halves.mir
  versions: 19-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fabs-of-half-quiets-nan.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/splat-of-extended-all-ones.mir
  versions: 14-19
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/lshr-past-extended-bit.mir
  versions: 14
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/zext-of-hint.mir
  versions: 14
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/udiv-of-wide-shift-by-zero.mir
  versions: 14
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-of-six-bit-lanes.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-merged-across-variable-offset.mir
  versions: 14
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/cmpxchg-inside-maximum.mir
  versions: 14
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/compress-of-five-bit-lanes.mir
  versions: 19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/powi-of-quad-by-zero.mir
  versions: 19-
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/truncated-negative-zero.mir
  versions: 19
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/ctlz-of-wide-barrier.mir
  versions: 19-22
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fcmp-false-of-two-doubles.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shuffle-of-product.mir
  versions: 14-19
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/splat-of-truncated-part.mir
  versions: 22
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/smulo-of-extended-words.mir
  versions: 22-
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fcmp-true-of-halves-in-disjunction.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/copysign-of-quad-loses-sign.mir
  versions: 22
  isel: global
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/wide-shift-by-computed-zero.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/select-of-halves-quiets-nan.mir
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/atomic-fsub-before-loop.mir
  versions: 14-
  opt: 2-3
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/ushlsat-of-borrow.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/minnum-of-converted-half.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/maximumnum-of-two-doubles.mir
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/load-at-wrapped-shift.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-at-wrapped-shift.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/hidden-zero-plus-one-reads-sp.mir
  versions: 19-22
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/masked-load-extended-by-sign.mir
  versions: 14
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/saddo-of-hidden-vector.mir
  versions: 19-
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/bit-shifted-by-wide-amount.mir
  versions: 19
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/compare-with-own-negation.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/compress-of-four-bytes.mir
  versions: 22
  opt: 2-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-overflow-mask-of-bytes.mir
  versions: 22
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-store-of-three-bytes.mir
  versions: 19-22
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-load-of-packed-lanes.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-compress-of-two-lanes.mir
  versions: 19-22
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bitcast-of-splat.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-saturate-to-two-bytes.mir
  versions: 19-22
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/umulo-s512.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/borrow-of-constant-carry.mir
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fused-without-contract.mir
  versions: 14-
  opt: 1-3
  isel: global, dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/reciprocal-of-quad.mir
  versions: 22-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: arm/llvm-found/sqrt-of-quad.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/unmerge-within-a-word-2.mir
  versions: 14, 19, 22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/rotate-of-undefined-value.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/hidden-zero-plus-one-reads-sp-2.mir
  versions: 19, 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-at-wrapped-shift-2.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/indexed-offset-out-of-range-2.mir
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/load-at-wrapped-shift-2.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fcmp-true-is-false-2.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fcmp-true-is-false-3.mir
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/cmpxchg-clobbers-flags-2.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/cmpxchg-clobbers-flags-3.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/remainder-of-undefined-value-2.mir
  versions: 14-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/quad-of-constant-integer-2.mir
  versions: 19, 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/rotate-of-inverted-rotate.mir
  versions: 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/splat-of-truncated-part-2.mir
  versions: 22
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/concat-of-three-lanes-2.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/truncated-anyext-of-load.mir
  versions: 23-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/nuw-kept-on-negation.mir
  versions: 23-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-of-one-lane-too-far.mir
  versions: 23-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/extract-from-wide-constant-2.mir
  versions: 14, 19, 22
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/extract-from-wide-constant-2.mir
  versions: 23-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: arm/legalizer/quad-calls.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/maximum-of-doubles.mir
  versions: 14-22
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/maximum-of-doubles.mir
  versions: 14-22
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/maximum-of-doubles.mir
  versions: 14-22
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-rotate-of-wide-value.mir
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/select-of-converted-integer.mir
  versions: 23-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/fshl-undef-amount.mir
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/remainder-of-undefined-value-2.mir
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/saddo-of-hidden-vector.mir
  versions: 19-22
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shift-of-one-lane-too-far.mir
  versions: 19-22
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/urem-of-undef.mir
  versions: 22-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/codegen/branch-chain.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
  note: Three conditional branches in one block end in "Undefined temporary symbol".
- case: mve/legalizer/denormal-product.mir
  versions: 22-
  isel: dag
  link: docs/mve.md
  note: The case states the unflushed result, which only the built-in selector promises.
