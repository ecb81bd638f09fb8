# One entry for each cause of causes.tsv. Model-labelled. docs/llvm-bugs.md is made from this file,
# and describes its keys.
- cause: aarch64-negated-fma-of-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`-fma(-0, -0, -0)` gives +0 without `nsz`."
- cause: abds-of-sixteen-halfwords
  kind: crash
  reach: mir
  report: not searched
  what: "The legalizer dies of SIGSEGV on `G_ABDS` of an extended `<16 x s16>`."
- cause: abdu-of-three-lanes
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_ABDU` and `G_ABDS` on `<3 x s32>` can give the negative difference."
- cause: address-of-wrapped-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A 32-bit product or shift that is extended to an offset is folded into the address of a load or store, where it no longer wraps."
- cause: and-of-or-with-constants
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/55284
  what: "The AND of 2 with the OR of 1 and `x` takes `x` for the 2."
- cause: anyext-of-three-loaded-lanes
  kind: crash
  reach: mir
  report: not searched
  what: "Instruction selection dies of SIGSEGV while it reports a failure on a loaded and extended `<3 x s32>`."
- cause: arm-negated-fma-of-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`-fma(-0, 0, 0)` gives +0 without `nsz`, as `VFNMA` negates the operands and not the result."
- cause: assert-align-known-bits
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_ASSERT_ALIGN` makes too many bits known to be zero."
- cause: assert-zext-const
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_ASSERT_ZEXT` of a constant is folded wrongly. It gives 0 at 64 bits and a value that changes from run to run at 128, and at 96 the combiner crashes."
- cause: atomic-fsub-before-loop
  kind: crash
  reach: ir
  report: none found
  what: "The peephole pass dies of SIGSEGV on the result of `atomicrmw fsub` that enters a loop. On `thumb2` too."
- cause: atomic-store-of-float-byte
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "An atomic store of a byte from a floating-point register stores the flags register."
- cause: bit-shifted-by-wide-amount
  kind: crash
  reach: mir
  report: not searched
  what: "The combiner dies of SIGSEGV on the sign extension of an `s1` that is shifted by an `s128`."
- cause: bit-test-above-extended-byte
  kind: wrong code
  reach: mir
  report: not searched
  what: "At `-O0`, a branch on bit 31 of a zero-extended byte tests the register without extending it."
- cause: borrow-of-constant-carry
  kind: wrong code
  reach: ir
  report: none found
  what: "In 34 bits, 0 − (−1) − the carry of 0 + 1 gives −1, not 1."
- cause: carry-of-wide-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.smul.fix.sat.i224` of a negative value gives all ones in its low word though the product fits; LLVM 14 crashes. `llvm.umul.with.overflow.i512` of −1 and 2⁸⁰ has wrong upper words."
- cause: cmpxchg-clobbers-flags
  kind: wrong code
  reach: mir
  report: not searched
  what: "The scheduler moves a compare-and-swap between a comparison and its use, such as the select of a `G_SMAX`, and the flags are lost."
- cause: cmpxchg-with-unused-result
  kind: wrong code
  reach: mir
  report: not searched
  what: "A compare-and-swap whose result is unused loads into `wzr`, and so compares with 0."
- cause: compare-of-constant-vectors
  kind: wrong code
  reach: mir
  report: not searched
  what: "At `-O0`, the legalizer folds a true comparison of constant vectors to an `s32` constant that holds an `i1`, and its `G_ZEXT` gives −1."
- cause: compare-with-own-difference
  kind: wrong code
  reach: mir
  report: not searched
  what: "`x != x - 1` as a 32-bit value gives −1, not 1."
- cause: compare-with-own-negation
  kind: wrong code
  reach: ir
  report: none found
  what: "`-x < x` with `nsw` becomes `cmn x, x` with the condition the wrong way round."
- cause: compress-of-five-bit-lanes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`G_VECTOR_COMPRESS` of `<8 x s5>` loses a lane."
- cause: compress-of-four-bytes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`G_VECTOR_COMPRESS` of `<4 x s8>` stores the flags register for its lanes."
- cause: compress-of-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.vector.compress.v2i1` loses a lane."
- cause: concat-of-three-lanes
  kind: hang
  reach: optimized-ir
  report: none found
  what: "The legalizer never ends on joining two `<3 x s32>`."
- cause: copysign-of-mixed-widths
  kind: hang
  reach: mir
  report: not searched
  what: "The legalizer never ends, or dies, on `G_FCOPYSIGN` with a narrower sign."
- cause: copysign-of-quad-and-double
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_FCOPYSIGN` of `s128` and `s64` loses the sign. At `-O0` it takes it from a register that was never written."
- cause: ctlz-of-predicate
  kind: hang
  reach: ir
  report: not searched
  what: "The legalizer never ends on `G_CTLZ` of `<8 x s1>`."
- cause: dag-abdu-of-all-ones
  kind: wrong code
  reach: ir
  report: none found
  what: "`umax(x, -1) - umin(x, -1)` gives 1 for 0, not -1. On `arm` too."
- cause: dag-bitcast-of-splat
  kind: wrong code
  reach: ir
  report: none found
  what: "A constant splat of `<4 x i12>`, cast to `<3 x i16>`, stays a splat. `opt` folds it likewise; with a variable the result is right."
- cause: dag-compress-of-two-lanes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`llvm.experimental.vector.compress.v2i64` keeps an unselected lane in place of the pass-through one. LLVM 19 crashes."
- cause: dag-concat-after-constant
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`aarch64-mi-peephole-opt` drops the high half of a `shufflevector` that joins a constant `<4 x i16>` and a variable one."
- cause: dag-copysign-of-half-quiets-nan
  kind: wrong code
  reach: ir
  report: none found
  what: "`llvm.copysign.f16` goes through 32 bits, which quiets a signalling NaN."
- cause: dag-frexp-of-eight-halves
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.frexp.v8f16.v8i32` gives the fractions in place of the exponents."
- cause: dag-load-of-packed-lanes
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The last quarter of a loaded `<20 x i36>`, which starts within a byte, has the wrong bits."
- cause: dag-overflow-mask-of-bytes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "The overflow bits of `llvm.uadd.with.overflow.v8i8`, cast to `i8`, are taken from the sums. Signed sums, differences and products too."
- cause: dag-rotate-of-wide-value
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/197949
  what: '"unsupported library call operation" at a rotate of `i192` by a variable amount. The report is of `i65` on AMDGPU.'
- cause: dag-saturate-to-two-bytes
  kind: crash
  reach: optimized-ir
  report: not searched
  what: "The register coalescer dies of SIGSEGV on a splat of `<2 x i64>` that is clamped and truncated to `<2 x i8>`."
- cause: dag-sdivfix-odd-lanes
  kind: crash
  reach: optimized-ir
  report: none found
  what: '`llvm.sdiv.fix.v3i32`: "Do not know how to widen the result". On `mve` too.'
- cause: dag-store-of-three-bytes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A store of `<3 x i64>`, truncated to `<3 x i8>`, leaves the third byte as it was."
- cause: divrem-of-vectors
  kind: wrong code
  reach: mir
  report: not searched
  what: "A vector `G_UDIVREM` or `G_SDIVREM` gives a wrong remainder, or a machine pass dies of SIGSEGV."
- cause: divrem-pairs-wrong-operands
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/55287
  what: "A remainder and a division are fused into one `divrem` although their operands differ."
- cause: double-of-undefined-value
  kind: wrong code
  reach: ir
  report: none found
  what: "`G_UMULO` of 2 and an undefined value becomes a sum of two such values, which can be odd."
- cause: extend-splat-of-five-lanes
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection never ends on an extended splat of `<5 x i16>`."
- cause: extending-load-extended-both-ways
  kind: wrong code
  reach: mir
  report: not searched
  what: "An extending load with a `G_SEXT` and a `G_ZEXT` among its users is widened for one, and the other is lost."
- cause: extract-from-wide-constant
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_EXTRACT` of a field that spans the 64-bit parts of a wide constant unevenly comes out wrong. On one from an `s492`, the legalizer dies of SIGSEGV."
- cause: fast-exact-sdiv-by-minus-one
  kind: wrong code
  reach: ir
  report: none found
  what: "`sdiv exact x, -1` gives `x`."
- cause: fcmp-false-before-loop
  kind: crash
  reach: mir
  report: not searched
  what: "`G_FCMP false` leaves a register without a class, and MachineLICM dies of it."
- cause: fcmp-true-or-false
  kind: wrong code
  reach: mir
  report: https://github.com/llvm/llvm-project/issues/90532
  what: "`G_FCMP true` gives 0, and a select on `G_FCMP false` takes the true arm; LLVM 14 crashes on these. Selection dies of SIGSEGV where a select's condition is the AND or OR of `G_FCMP true` and another comparison ([report](https://github.com/llvm/llvm-project/issues/58050))."
- cause: fcmp-with-splat-and-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`fcmp olt` of a vector and a splat becomes `VCMP lt`, which holds for a NaN. Other predicates too, and `llvm.minimum` with a splat loses a NaN."
- cause: fmad-of-constants-is-fused
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_FMAD` of constants is folded with one rounding, not two."
- cause: fptoui-sat-of-signalling-nan
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`llvm.fptoui.sat` of a signalling NaN gives the maximum, not 0."
- cause: frexp-of-two-doubles
  kind: crash
  reach: optimized-ir
  report: none found
  what: '"Do not know how to expand" at `llvm.frexp` of `<2 x double>` and `<2 x i32>`.'
- cause: frexp-of-two-halves
  kind: crash
  reach: ir
  report: none found
  what: '`llvm.frexp.v2f16.v2i32`: "Do not know how to soft promote".'
- cause: frozen-undef-read-twice
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/58321
  what: "The two uses of a frozen undefined value read different registers. So `umax(-1, freeze undef)` is not −1, and `smin(freeze undef, -1)` is not negative."
- cause: fshl-undef-amount
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/55003
  what: "The lowering of a funnel shift uses an undefined amount twice, so a shift of two zeros gives all ones. With SelectionDAG, a frozen value differs between its uses."
- cause: fshr-s11-variable-amount
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/56664
  what: "An 11-bit funnel shift of a value with itself is lowered as though the width were a power of two."
- cause: funnel-shift-of-narrow-amount
  kind: wrong code
  reach: mir
  report: not searched
  what: "Two shifts of 64 bits become a funnel shift whose `s5` amount cannot hold 56."
- cause: fused-without-contract
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A product without `contract` is fused into a sum that has it."
- cause: half-fma-rounds-twice
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/98389
  what: "A 16-bit `G_FMA` is computed in 32 bits and rounded twice. The report is of SelectionDAG, where LLVM 23 is right."
- cause: hint-on-three-narrow-lanes
  kind: hang
  reach: mir
  report: not searched
  what: "At `-O0`, the legalizer never ends on `G_ASSERT_ZEXT` of an extended `<3 x s1>`."
- cause: indexed-offset-out-of-range
  kind: wrong code
  reach: mir
  report: not searched
  what: "An indexed access keeps only the low nine bits of its constant offset."
- cause: indexed-truncating-store
  kind: wrong code
  reach: mir
  report: https://github.com/llvm/llvm-project/pull/175747
  what: "A truncating `G_INDEXED_STORE` writes the whole register: four bytes for a 16-bit store."
- cause: insert-into-wide-value
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_INSERT` of a narrow field into an `s128` also changes the bits above the field."
- cause: insert-lane-index
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/57282
  what: "An insertion at an `s1` lane index of 1 is lost, and the pre-legalizer combiner dies of SIGSEGV on a constant index far outside the vector. LLVM 19 and 22 reject the `s1` index."
- cause: insert-variable-lane-of-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`insertelement` into `<2 x i1>` at a variable index sets the wrong lane."
- cause: ldexp-of-two-doubles
  kind: crash
  reach: optimized-ir
  report: none found
  what: '"Do not know how to expand" at `llvm.ldexp` of `<2 x double>` and `<2 x i32>`.'
- cause: load-hoisted-from-dead-loop
  kind: wrong code
  reach: mir
  report: not searched
  what: "MachineLICM hoists a load out of a loop that is never entered, and it faults."
- cause: load-of-five-bit-lanes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "Each lane of a packed `<8 x s5>` is loaded from the start of a byte."
- cause: lshr-past-and-mask
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/55129
  what: "A shift that drops every bit that an AND kept becomes a bit field of no width, not 0."
- cause: lshr-past-extended-bit
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/55129
  what: "A shift past the one bit of a `G_ZEXT` becomes a bit field of no width, and rotates the bit."
- cause: masked-load-extended-by-sign
  kind: wrong code
  reach: ir
  report: not searched
  what: "A load that is masked to a byte becomes `ldrsb` when one of its users is a `G_SEXT`."
- cause: maximum-of-doubles
  kind: crash
  reach: optimized-ir
  report: not searched
  what: '"Cannot select" at `llvm.maximum.f64`.'
- cause: maximumnum-of-two-doubles
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection never ends on `llvm.maximumnum.v2f64`."
- cause: minnum-of-converted-half
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection runs out of memory on the minimum of two `half` values that come from one `float`. LLVM 19 and 22 die of SIGSEGV."
- cause: narrowed-shift-of-zext
  kind: wrong code
  reach: mir
  report: not searched
  what: "A shift of a `G_ZEXT` by 31 as `s5` is done before the extension, and loses the high bits."
- cause: negative-lane-of-wide-vector
  kind: crash
  reach: ir
  report: not searched
  what: "The legalizer dies of SIGSEGV on a negative constant lane index into a vector that it splits."
- cause: nsw-kept-after-reassociation
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/210470
  what: "`(a - b) + (b - c)` becomes `a - c` but keeps the `nsw` of the sum, and a signed comparison trusts the flag."
- cause: nuw-kept-on-negation
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/203972
  what: "The low bit of a product with −1 that has `nuw` comes out as −1."
- cause: offset-from-fixed-point-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A sign-extended field of `llvm.smul.fix` gives a wrong address."
- cause: pointer-constant
  kind: wrong code
  reach: mir
  report: not searched
  what: "A `G_CONSTANT` of pointer type gives code that faults."
- cause: pool-load-is-conditional
  kind: wrong code
  reach: mir
  report: not searched
  what: "A load from `G_CONSTANT_POOL` becomes `ldreq`."
- cause: pool-load-s64
  kind: hang
  reach: mir
  report: not searched
  what: "A 64-bit load from `G_CONSTANT_POOL` becomes a 32-bit one and an impossible copy. `llc` dies or runs out of memory."
- cause: predicate-of-truncated-constants
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "Truncating `<x, 2, 2, 2>` from `<4 x i64>` to `<4 x i1>` makes lane 1 true."
- cause: ptr-add-of-extended-constant
  kind: wrong code
  reach: mir
  report: not searched
  what: "Two constant offsets are merged as if a `G_ZEXT` were a `G_SEXT`."
- cause: ptr-add-of-truncated-constant
  kind: crash
  reach: mir
  report: not searched
  what: "The combiner dies of SIGSEGV on `G_PTR_ADD` of a pointer made from a truncated `s128` constant."
- cause: ptrmask-of-all-ones
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_PTRMASK` with a constant that is no logical immediate, such as −1, masks with `0x100000001`."
- cause: quad-constant-built-as-half
  kind: wrong code
  reach: ir
  report: none found
  what: "A 128-bit float constant is built as a 16-bit one, which can overwrite `x0` with the flags. It comes from converting a constant or undefined integer, from `G_FPOWI` by 0, or from the 1 of a reciprocal under `arcp`."
- cause: rotate-by-zero-is-not-disjoint
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A narrow rotate is lowered to a `disjoint` or, which is false for an amount of 0. A byte that is rotated, inverted and rotated again comes out wrong."
- cause: rotate-of-odd-width
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A rotate of `s17` negates its amount, though the width is no power of two."
- cause: saddo-of-hidden-vector
  kind: hang
  reach: mir
  report: not searched
  what: 'The combiner never ends on `G_SADDO` of a vector behind a barrier and a constant one. SelectionDAG of LLVM 19 and 22 aborts on the case with "Cannot select".'
- cause: saturating-half-to-s128
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/215567
  what: "`G_FPTOSI_SAT` and `G_FPTOUI_SAT` from 16 to 128 bits saturate an infinity at 64 bits."
- cause: sdivfix-of-sixteen-halfwords
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.sdiv.fix.v16i16` dies of SIGSEGV. In LLVM 14 its result is wrong."
- cause: select-of-converted-integer
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A select of the lesser of a converted integer and a float becomes a minimum, which gives −0 for +0."
- cause: select-of-halves-quiets-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `select` or a `shufflevector` of `half` lanes goes through 32 bits, which quiets a signalling NaN. On `arm` too."
- cause: select-of-negative-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`x >= 0 ? x : 0` becomes `G_FMAXIMUM`, which gives +0 for −0."
- cause: select-of-two-load-widths
  kind: wrong code
  reach: mir
  report: https://github.com/llvm/llvm-project/issues/53524
  what: "A select takes two invariant loads of different widths from one address for the same value."
- cause: sext-of-masked-load
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The pass-through lanes of a masked `<4 x i8>` load miss a `sext` or `zext` that is folded into the load."
- cause: shift-amount-read-as-signed
  kind: wrong code
  reach: mir
  report: not searched
  what: "A shift by 31 as `s5`, then by 1, is no shift at all."
- cause: shift-of-anyext
  kind: wrong code
  reach: mir
  report: not searched
  what: "A shift of a `G_ANYEXT` from `s1` gives 1 where its low bit has to be 0."
- cause: shift-of-one-lane-too-far
  kind: wrong code
  reach: mir
  report: not searched
  what: 'In LLVM 23, a vector shift by too much in one lane makes every lane undefined. SelectionDAG of LLVM 19 and 22 aborts on the case with "Cannot select".'
- cause: shift-of-xor-overflows-amount
  kind: wrong code
  reach: mir
  report: not searched
  what: "Two shifts by 15 as `s4` are merged across an exclusive or into a shift by 14. LLVM 14 crashes."
- cause: shift-pair-of-negative-amount
  kind: crash
  reach: mir
  report: not searched
  what: "The combiner dies of SIGSEGV on a 128-bit `G_SHL` and `G_ASHR` by an `s8` amount of 128."
- cause: shift-sum-overflows-amount
  kind: wrong code
  reach: mir
  report: not searched
  what: "Two constant shifts are merged though the sum does not fit the type of the amount, here `s4`."
- cause: shuffle-of-product
  kind: wrong code
  reach: mir
  report: not searched
  what: "A shuffle that takes its second operand's last lane from a `<2 x s64>` product gives another value in LLVM 19 at `-O0`. At `-O2`, and in LLVM 14, `llc` dies of SIGSEGV."
- cause: shuffle-to-more-lanes
  kind: hang
  reach: optimized-ir
  report: not searched
  what: "The legalizer never ends on some shuffles that give more lanes than they take."
- cause: sign-of-half-quiets-nan
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A 16-bit `G_FNEG` or `G_FABS` goes through 32 bits, which quiets a signalling NaN. SelectionDAG of LLVM 14 does the same to `fneg`."
- cause: sitofp-vector-double-rounding
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/132703
  what: "A vector conversion from 64-bit integers to `float` goes through `double`, and rounds twice."
- cause: smulo-shifts-by-vector-width
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`G_SMULO` on `<8 x s32>` reports that 1 × 1 overflows, and on two zero-extended `<2 x s32>` it misses an overflow."
- cause: splat-of-extended-all-ones
  kind: wrong code
  reach: mir
  report: not searched
  what: "A splat of a word of ones that is zero-extended to 64 bits is taken for all ones."
- cause: splat-of-second-operand
  kind: crash
  reach: mir
  report: not searched
  what: "A shuffle that repeats a lane of its second operand dies of SIGSEGV when the first is built from scalars."
- cause: splat-of-truncated-lane
  kind: wrong code
  reach: mir
  report: not searched
  what: "A vector that is built twice from one lane of a truncation, or from one truncated part of a `G_UNMERGE_VALUES`, gets both lanes."
- cause: sqrt-of-quad
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/215917
  what: "`llvm.sqrt.f128` calls `sqrtl`, which takes 64 bits there. Other routines of `fp128` too."
- cause: sqrt-of-quad-constant
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The square root of a 128-bit constant is folded in double precision."
- cause: srem-of-two-bits
  kind: hang
  reach: ir
  report: not searched
  what: "The combiner never ends on an `s2` remainder by 1."
- cause: store-merged-across-variable-offset
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A store at a variable offset is taken for one at offset 0, and merged with its neighbour."
- cause: store-of-frozen-halfword
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A truncating store of a frozen `s16` stores the flags register."
- cause: store-of-overshifted-byte
  kind: crash
  reach: ir
  report: not searched
  what: "Merging truncating stores dies of SIGSEGV on an over-wide shift."
- cause: store-v2s100-packed
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/136739
  what: "A vector whose lanes are not whole bytes is stored lane by lane at byte offsets. The second lane of `<2 x s100>` lands four bits early, and those of `<4 x s6>` overwrite one another."
- cause: truncated-anyext-of-load
  kind: crash
  reach: mir
  report: not searched
  what: "Instruction selection dies of SIGSEGV on a loaded byte that is extended, truncated and extended again."
- cause: truncated-negative-zero
  kind: wrong code
  reach: ir
  report: not searched
  what: "The sum of −0 and of its own low byte, which is 0, is folded to −0."
- cause: uaddo-of-truncated-constant
  kind: hang
  reach: ir
  report: not searched
  what: "The combiner never ends on `G_UADDO` of a barrier and a truncated constant."
- cause: udiv-of-wide-shift-by-zero
  kind: crash
  reach: ir
  report: not searched
  what: "The legalizer dies of SIGSEGV on a 128-bit division of a value that was shifted by 0."
- cause: umulfixsat-s64
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.umul.fix.sat.i64` of 1.0 and `x` at scale 63 saturates."
- cause: umulo-sub-imm
  kind: wrong code
  reach: ir
  report: not searched
  what: "The peephole pass splits a large constant into additions to `wzr`, which is `wsp` in that operand."
- cause: unmerge-within-a-word
  kind: wrong code
  reach: mir
  report: not searched
  what: "Splitting a word into halves or bytes, with one part in a floating-point register, gives garbage or overwrites another register. On a truncated word, selection dies of SIGSEGV."
- cause: urem-of-undef
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/57256
  what: "A lowering uses an undefined value twice, so `srem undef, 1` is not 0 and a remainder can reach its divisor; minimum, maximum and overflow checks do the same. With SelectionDAG, a frozen value differs between its uses."
- cause: ushlsat-of-borrow
  kind: wrong code
  reach: ir
  report: none found
  what: "`llvm.ushl.sat.i64` of a zero that comes from `llvm.scmp` and a borrow gives all ones."
- cause: variable-lane-of-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`zext` of a variable lane of `<2 x i1>` gives 3."
- cause: vector-fcmp-false
  kind: crash
  reach: mir
  report: not searched
  what: "The post-legalizer lowering dies of SIGSEGV on a vector `G_FCMP false`. `llc` also dies on one of `<2 x s64>` that is extended to halfwords."
- cause: vector-of-float-constants
  kind: crash
  reach: mir
  report: not searched
  what: "Instruction selection dies of SIGSEGV on a `G_BUILD_VECTOR` of two `G_FCONSTANT`s of −1."
- cause: wide-shift-by-computed-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A 64-bit `ashr` by a computed amount of 0 gives all ones for 0."
- cause: wide-shift-by-zero
  kind: wrong code
  reach: ir
  report: not searched
  what: "A 128-bit shift by 0 clears the high half."
- cause: wide-shift-of-xor
  kind: crash
  reach: ir
  report: not searched
  what: "The combiner dies of SIGSEGV on a 128-bit shift of an exclusive or of a shift."
- cause: zero-read-as-stack-pointer
  kind: wrong code
  reach: ir
  report: not searched
  what: "Half of a 128-bit zero behind a `G_CONSTANT_FOLD_BARRIER` becomes `xzr` in an operand where that means `sp`, as in `adds`. `G_CTLZ` of such a zero gives 64."
- cause: zext-of-freeze
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/58431
  what: "The top half of a word that is frozen, or has a `G_ASSERT_SEXT`, is taken for zero."
