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
- case: aarch64/llvm-found/dag-fnmadd-loses-sign-of-zero.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/vfnma-loses-sign-of-zero.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-product-fused-without-contract.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-exponents-of-eight-halves.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-unsigned-difference-taken-as-signed.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/unsigned-difference-of-two-lanes.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-load-of-twenty-bit-lanes.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-copysign-quiets-half-nan.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-exact-division-does-not-negate.ll
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/product-with-true-keeps-nuw.ll
  versions: 23-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/203972
- case: aarch64/llvm-found/branch-on-fcmp-true.ll
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/90532
- case: aarch64/llvm-found/funnel-shift-by-undef.ll
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57256
- case: aarch64/llvm-found/minimum-with-undef.ll
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57256
- case: aarch64/llvm-found/index-shift-does-not-wrap.ll
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/select-becomes-fmax.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/quad-root-folded-as-double.ll
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/half-to-i128-loses-sign.ll
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/overflow-of-eight-products.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/quad-power-of-zero.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: mve/llvm-found/extract-ignores-predicate-index.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/insert-ignores-predicate-index.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/nan-is-less-than-zero.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/fixed-point-product-does-not-saturate.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/wide-shift-by-late-zero.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-ccmp-merges-different-parts-of-load.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bfloat-rounding-turns-nan-to-zero.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bfloat-fma-rounds-twice.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/bfloat-fma-rounds-twice.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/integer-to-bfloat-rounds-twice.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-integers-to-bfloat-round-twice.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bfloat-maximumnum-gives-nan.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-byval-load-after-merged-stores.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-early-return-does-not-pop.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/early-return-does-not-pop.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-reload-before-stack-is-restored.ll
  versions: 14-
  isel: dag, fast
  link: https://github.com/llvm/llvm-project/issues/60972
- case: aarch64/llvm-found/fast-tailcc-call-ignores-pop.ll
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/tail-call-shifts-wide-argument.ll
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/pull/213811
- case: aarch64/llvm-found/dag-preserve-most-clobbers-x9.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/select-to-fminnm-gives-nan.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/compares-merged-through-fmaxnm.ll
  versions: 19-
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/223089
- case: aarch64/llvm-found/atomic-store-of-truncated-double.ll
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/wide-switch-ignores-high-bits.ll
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/pull/219553
- case: aarch64/llvm-found/store-of-24-bit-lanes.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/store-of-five-bit-lanes.ll
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-splice-of-split-predicate.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-lane-of-stored-predicate.ll
  versions: 14, 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bitcast-to-split-predicate.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-split-store-drops-truncation.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-scaled-conversion-to-half.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-scaled-saturation-of-half.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-splice-with-poison-is-dropped.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-add-of-fixed-sve-compare.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-masked-load-passthrough-not-extended.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-ldexp-is-not-rounded.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-ldexp-misses-overflow.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-high-product-loses-upper-half.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-sve-result-keeps-no-registers.ll
  versions: 19-
  isel: fast
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/memcpy-length-is-not-extended.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-mops-length-from-flags.ll
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-compare-of-shifted-bit.ll
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-signext-argument-is-not-extended.ll
  versions: 14-
  isel: fast
  link: https://github.com/llvm/llvm-project/issues/205830
- case: aarch64/llvm-found/dag-sqdmulh-of-two-halfwords.ll
  versions: 22-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-complex-add-of-other-lanes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-ucvtf-without-neon.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/bitcast-of-constant-to-uneven-lanes.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/zext-of-one-lane.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/store-of-high-half-reverses-lanes.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/fixed-sve-truncation.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/bitcast-of-unpacked-sve-vector.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/truncation-keeps-high-halves.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/product-of-truncated-bytes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/table-lookup-of-reversed-lanes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/predicate-argument-on-stack.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/bitcast-of-extended-word.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/bitcast-of-odd-integer.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/tailcc-caller-and-callee-pop-differently.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/194520
- case: arm/llvm-found/freeze-of-half-changes-nan.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/byval-load-assumes-alignment.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/byval-load-before-register-store.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/tail-call-overwrites-stack-argument.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/poison-index-writes-past-vector.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/225031
- case: mve/llvm-found/wrapped-offsets-do-not-alias.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/load-passes-store-of-three-bytes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/atomic-maximum-with-undef.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/undef-lane-becomes-poison.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/scalar-maximum-flushes-denormal.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/copysign-takes-wrong-word.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/copysign-of-extended-half.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/conversion-to-predicate.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/scaled-conversion-of-two-halves.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/bitcast-to-split-predicate.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/compare-removed-before-carry.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/stack-argument-overwrites-its-half.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-unaligned-sve-load.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-select-of-bfloat-on-overflow.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-nontemporal-store-of-select.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-bfloat-to-quad.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-quad-to-bfloat.ll
  versions: 14, 19, 23-
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/172400
- case: aarch64/llvm-found/dag-wide-integer-to-bfloat.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-double-to-bfloat-without-neon.ll
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-ucmp-of-sve-predicates.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-high-product-of-predicates.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-canonicalize-of-sve-bfloats.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-masked-load-of-one-lane.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-insert-of-two-halves.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-doubles-to-bfloats.ll
  versions: 14-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-minimumnum-of-sve-bfloats.ll
  versions: 14, 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/truncation-in-loop-without-neon.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sign-mask-product-without-neon.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-without-neon.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-nontemporal-load-of-47-bytes.ll
  versions: 19-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-ldexp-of-one-half.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-byval-copy-nests-call-frames.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-interleaved-store-uses-killed-register.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-rotate-of-129-bits.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/197949
- case: thumb1/llvm-found/frexp-of-two-soft-halves.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/frexp-of-doubles-is-not-expanded.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve-be/llvm-found/ldexp-of-doubles-is-not-expanded.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/bfloat-extension-with-bf16.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/canonicalize-with-neon-floats.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/canonicalize-of-vector.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/sqrt-of-eight-halves.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/wrapping-increment-without-exclusives.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/masked-store-of-bfloats.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/interleaved-load-of-bfloats.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/maximum-of-halves.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/two-vst4-run-out-of-registers.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/shuffle-of-two-three-lane-vectors.ll
  versions: 19-
  isel: global
  link: docs/llvm-bugs.md
- case: mve/llvm-found/maximumnum-of-doubles-does-not-end.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-bitcast-to-half-without-neon.ll
  versions: 23-
  isel: fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-extract-from-narrow-sve-lanes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/frexp-of-halves-does-not-end.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/stored-and-returned-bfloat.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/switch-on-masked-shift.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/minimumnum-of-halves.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve-be/llvm-found/struct-argument-of-one-lane.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-select-takes-signalling-nan.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/carryless-product.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/interleaved-store-becomes-pair.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/interleaved-load-poisons-divisor.ll
  versions: 22-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/wide-cmpxchg-clobbers-flags.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/atomic-decrement-with-undef.ll
  versions: 23-
  isel: global, dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/promoted-musttail-result.ll
  versions: 14-
  opt: 1-3
  isel: global, dag, fast
  link: https://github.com/llvm/llvm-project/issues/109988
- case: aarch64/llvm-found/simd-scalar-uses-killed-register.ll
  versions: 14-
  opt: 1-3
  isel: global, dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/byte-swap-of-three-stores.ll
  versions: 19-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/returned-float-argument.ll
  versions: 14-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/outlined-frame-register-is-renamable.ll
  versions: 19-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-compress-of-one-lane.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/compress-with-constant-floats.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb2/llvm-found/match-without-vector-unit.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64-be/llvm-found/partial-reduction-without-neon.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/strict-sum-of-halves.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/173666
- case: arm-be/llvm-found/strict-compare-of-halves.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/strict-maximum.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: arm-be/llvm-found/strict-fma-without-vfp4.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-difference-of-sve-vectors.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/215227
- case: aarch64/llvm-found/dag-bitcast-to-two-bit-sve-lanes.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-fixed-point-half-from-lane.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/fast-offset-of-sve-vector.ll
  versions: 14-
  isel: global, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/address-across-indirect-branch.ll
  versions: 14-
  opt: 1-3
  isel: global, dag, fast
  link: https://github.com/llvm/llvm-project/issues/197684
- case: aarch64/llvm-found/dag-split-compress-passes-wrong-lanes.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/215772
- case: aarch64/llvm-found/dag-compress-of-late-constant-mask.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-splice-by-whole-vector.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-lane-out-of-range-is-loaded.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-complex-product-loses-negative-zero.ll
  versions: 19-
  opt: 2-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-ptest-of-all-true-ignores-mask.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-partial-reduction-of-short-fixed-vector.ll
  versions: 14, 22-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-last-active-lane-without-neon.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-mask-to-integer-without-neon.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-authentication-before-stack-is-restored.ll
  versions: 19-
  opt: 1-3
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/211889
- case: aarch64/llvm-found/dag-musttail-with-byval.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/pull/206718
- case: aarch64/llvm-found/dag-compress-of-narrow-sve-lanes.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-saturated-half-without-neon.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-sve-store-with-slow-misaligned-stores.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-splat-of-carryless-product.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-bfloat-to-double.ll
  versions: 14, 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-compare-of-bfloats.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-rounding-to-bfloat-vector.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-rounding-of-fixed-sve-vector.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-ldexp-of-vectors.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-compress-of-fixed-sve-vector.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-partial-reduction-of-mixed-signs.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: thumb1/llvm-found/thumb1-indirect-tail-call-with-byval.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/outlined-call-reads-undefined-register.ll
  versions: 22-
  opt: 1-2
  isel: global, dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-outliner-ignores-ipra.ll
  versions: 23-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-split-store-passes-load.ll
  versions: 19-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: arm/llvm-found/fast-half-instructions-lack-predicate.ll
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/cmpxchg-extends-operand-in-place.ll
  versions: 14-
  opt: 0
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/arm-cmpxchg-clobbers-flags.ll
  versions: 14-
  opt: 0
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: mve/llvm-found/mve-carry-read-into-float-register.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/global-compress-of-one-lane.ll
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-preserve-most-tail-call-restores-target.ll
  versions: 14-
  opt: 1-3
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/fast-arm-tailcc-unsupported.ll
  versions: 14-
  isel: fast
  link: docs/llvm-bugs.md
- case: arm/llvm-found/wide-cmpxchg-runs-out-of-registers.ll
  versions: 14-
  opt: 0
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: mve-be/llvm-found/hardware-loop-counter-crosses-call.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/ipra-with-unused-internal-function.ll
  versions: 14-
  opt: 1-3
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/119556
- case: mve/llvm-found/insert-into-mve-predicate.ll
  versions: 19-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/mve-predicate-argument.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/pext-of-mve-doublewords.ll
  versions: 23-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/mve-reload-has-wrong-class.ll
  versions: 22-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/half-vector-with-integer-mve.ll
  versions: 14-
  isel: dag
  link: docs/llvm-bugs.md
- case: mve/llvm-found/strict-double-to-half-without-fp64.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-overflow-split-moves-block-address.ll
  versions: 22-
  opt: 1-3
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-extension-widens-undef-operand.ll
  versions: 14-
  opt: 1-3
  isel: global, dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-library-tail-call-skips-argument-pop.ll
  versions: 19-
  isel: global, dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-preserve-all-saves-vectors-without-fp.ll
  versions: 14-
  isel: dag, fast
  link: https://github.com/llvm/llvm-project/issues/177237
- case: aarch64/llvm-found/dag-simd-scalar-without-neon.ll
  versions: 19-
  opt: 1-3
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-fp-balancing-misses-subregister.ll
  versions: 22-
  opt: 1-3
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-strict-vector-uitofp-rounds-twice.ll
  versions: 19-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-select-takes-nnan-of-compare.ll
  versions: 22-
  isel: dag
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-soft-strict-maxnum-with-nnan.ll
  versions: 19-
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-pbqp-with-balanced-fp-chain.ll
  versions: 19-
  opt: 1-3
  isel: dag, fast
  link: docs/llvm-bugs.md
- case: aarch64/llvm-found/dag-load-hardening-of-wide-cmpxchg.ll
  versions: 14-
  isel: global, dag, fast
  link: https://github.com/llvm/llvm-project/issues/95109
- case: aarch64/llvm-found/dag-select-of-zeros-becomes-maximum.ll
  versions: 14-
  isel: dag
  link: https://github.com/llvm/llvm-project/issues/93414
- case: aarch64/llvm-found/dag-memset-into-stored-halves.ll
  versions: 23-
  opt: 1-3
  isel: dag
  link: docs/llvm-bugs.md
