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
- cause: address-across-indirect-branch
  kind: hang
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/197684
  what: "`codegenprepare` does not end on two `getelementptr`s of an `alloca` on either side of an `indirectbr`."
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
- cause: arm-cmpxchg-clobbers-flags
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm at `-O0`, the loop of a `cmpxchg` lands between an `adds` and the `adc` that reads its carry."
- cause: arm-negated-fma-of-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`-fma(-0, 0, 0)` gives +0 without `nsz`, as `VFNMA` negates the operands and not the result."
- cause: arm-tailcc-pop-sizes-differ
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/194520
  what: "On 32-bit Arm, a caller takes a `tailcc` or `swifttailcc` callee to pop a multiple of 16 bytes where it pops a multiple of 8, so SP is wrong after the call."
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
- cause: atomic-decrement-with-undef
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`atomic-expand` corrupts the heap in `copyMetadata` on `atomicrmw udec_wrap` with an `undef` operand."
- cause: atomic-fsub-before-loop
  kind: crash
  reach: ir
  report: none found
  what: "The peephole pass dies of SIGSEGV on the result of `atomicrmw fsub` that enters a loop. On `thumb2` too."
- cause: atomic-maximum-uses-undef-twice
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The expansion of `atomicrmw umax` uses an `undef` operand twice, so it can lower the value in memory."
- cause: atomic-store-of-float-byte
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "An atomic store of a byte from a floating-point register stores the flags register."
- cause: atomic-store-of-truncated-double
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With GlobalISel, an atomic store of the low word of a `double` stores the flags register."
- cause: authentication-before-stack-is-restored
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/211889
  what: "In a `tailcc` function that signs its return address and pops stack arguments, `autiasp` can run before SP is restored, and fails. Here, part of the epilogue is outlined."
- cause: be-bitcast-of-extended-word
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, a `bitcast` of a zero-extended `i32` to `<8 x i8>` lacks its `rev64`, so the lanes are in reverse order."
- cause: be-bitcast-of-odd-integer
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, a `bitcast` of `i119` to `<7 x i17>` takes its lanes from the wrong bits, among them the padding."
- cause: be-bitcast-of-unpacked-sve-vector
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, a `bitcast` of `<vscale x 2 x half>` to `<vscale x 2 x i16>` moves the unused bits into the lanes."
- cause: be-carryless-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, scalar `llvm.clmul` goes through vector bit casts that move the value out of the lane that is read. `llvm.pext` and `llvm.pdep`, which expand to it, too."
- cause: be-fixed-sve-casts-swap-bytes
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, truncating or extending a fixed-length vector with SVE uses casts that swap bytes, and picks the wrong part of each lane."
- cause: be-interleaved-store-becomes-pair
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64 with `exynos-m3`, `aarch64-simd-instr-opt` turns `st2` into `zip1`, `zip2` and `stp`, which reverses the lanes of each register. `st4` too."
- cause: be-mve-argument-of-one-lane
  kind: hang
  reach: optimized-ir
  report: none found
  what: "On big-endian MVE, the expansion of pseudo instructions does not end on a struct argument that holds `<1 x i64>`."
- cause: be-neon-copysign-of-double
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian Arm with NEON, `llvm.copysign.f32` takes the sign of a narrowed `double` from the wrong word."
- cause: be-predicate-argument-on-stack
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, a callee reads an `<8 x i1>` stack argument as packed bits, though callers store a byte for each lane."
- cause: be-store-of-high-half
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, the high half of a vector is stored as one 64-bit lane, which reverses its elements."
- cause: be-table-lookup-of-reversed-lanes
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, a `tbl` that gathers lanes from three or four vectors reads them after a `rev`, so it picks the wrong bytes."
- cause: be-truncation-through-uzp1
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, two truncated vectors are joined by a `uzp1` of bit casts, which keeps the high half of each lane."
- cause: be-zext-of-one-lane
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On big-endian AArch64, `zext` of a one-lane vector becomes a `zip1` with zero that puts the value in the high half."
- cause: bfloat-fma-rounds-twice
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.fma.bf16` is computed in `float` and rounded twice."
- cause: bfloat-maximumnum-of-signalling-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.maximumnum.bf16` of a number and a signalling NaN gives a NaN, because the widening shift does not quiet it before `fmaxnm`."
- cause: bfloat-operations-with-bf16
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with `+bf16`, `bfloat` is legal but its conversions, comparisons and arithmetic have no lowering, so `llc` aborts or does not end."
- cause: bfloat-rounding-of-quiet-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`fptrunc` to `bfloat` leaves out the NaN check when the source cannot be a signalling NaN, so rounding carries a quiet NaN over into 0."
- cause: bfloat-to-quad
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`fpext` of `bfloat` to `fp128` aborts with \"Cannot select\" at `bf16_to_fp`."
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
- cause: bitcast-of-constant-uneven-lanes
  kind: wrong code
  reach: ir
  report: none found
  what: "DAGCombiner folds a `bitcast` of a constant vector wrongly when neither lane width divides the other."
- cause: bitcast-of-unpacked-vector-to-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `bitcast` of `<vscale x 2 x i32>` to `<vscale x 64 x i1>` gives the wrong lanes."
- cause: bitcast-to-half-without-neon
  kind: hang
  reach: optimized-ir
  report: none found
  what: "With `-neon` at `-O0`, selection does not end on a `bitcast` of `i16` to `half`."
- cause: bitcast-to-two-bit-sve-lanes
  kind: crash
  reach: optimized-ir
  report: none found
  what: "A `bitcast` of an SVE vector to `<vscale x 64 x i2>` aborts with \"Cannot scalarize scalable vector loads\"."
- cause: borrow-of-constant-carry
  kind: wrong code
  reach: ir
  report: none found
  what: "In 34 bits, 0 − (−1) − the carry of 0 + 1 gives −1, not 1."
- cause: byte-swap-of-three-stores
  kind: crash
  reach: optimized-ir
  report: none found
  what: "GlobalISel merges three byte stores into a `G_BSWAP` of 24 bits, which the machine verifier rejects."
- cause: byval-copy-nests-call-frames
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+strict-align`, the `memcpy` for a `byval` argument is called inside the outer call's frame setup, which the machine verifier rejects."
- cause: byval-load-assumes-alignment
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, the part of a `byval align 1` argument that goes in registers is loaded as aligned words, which faults."
- cause: byval-load-before-register-store
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, the scheduler moves a load from a `byval` argument before the store that puts its registers on the stack."
- cause: canonicalize-of-arm-vectors
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With NEON or MVE on 32-bit Arm, `llvm.canonicalize` of a vector aborts with \"Cannot select\"."
- cause: canonicalize-of-sve-bfloats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.canonicalize` of `<vscale x 8 x bfloat>` aborts with \"Cannot select\"."
- cause: canonicalize-with-neon-floats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Where NEON does scalar arithmetic, `llvm.canonicalize.f32` aborts with \"Cannot select\" at `strict_fmul`."
- cause: carry-of-wide-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.smul.fix.sat.i224` of a negative value gives all ones in its low word though the product fits; LLVM 14 crashes. `llvm.umul.with.overflow.i512` of −1 and 2⁸⁰ has wrong upper words."
- cause: ccmp-merges-different-subregisters
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`aarch64-ccmp` takes two `phi` inputs for equal when they are different registers of one `ld2`, `ld3` or `ld4`, so a branch gets the wrong vector."
- cause: cmpxchg-clobbers-flags
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The scheduler moves a compare-and-swap between a comparison and its use, such as the select of a `G_SMAX`, and the flags are lost."
- cause: cmpxchg-extends-operand-in-place
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm at `-O0`, a `cmpxchg` of a byte zero-extends the expected value in its register, so a later use of the constant -1 reads 255."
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
- cause: compares-merged-through-fmaxnm
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/223089
  what: "`a > c || b > c` becomes a comparison of `fmaxnm(a, b)`, which is false when one of them is a signalling NaN."
- cause: complex-deinterleaving-ignores-mask
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`complex-deinterleaving` takes shuffles that repeat lane 0 for the real and imaginary parts, and forms an `fcadd` of other lanes."
- cause: complex-product-loses-negative-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`complex-deinterleaving` accumulates a complex product onto +0 with `fcmla`, so −0 becomes +0 without `nsz`."
- cause: compress-of-five-bit-lanes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`G_VECTOR_COMPRESS` of `<8 x s5>` loses a lane."
- cause: compress-of-fixed-sve-vector
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With fixed-length SVE, the type legalizer dies of SIGSEGV on `llvm.experimental.vector.compress` of `<8 x i32>`. LLVM 14, which lacks the intrinsic, crashes elsewhere."
- cause: compress-of-four-bytes
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`G_VECTOR_COMPRESS` of `<4 x s8>` stores the flags register for its lanes."
- cause: compress-of-late-constant-mask
  kind: wrong code
  reach: ir
  report: none found
  what: "DAGCombiner folds `llvm.experimental.vector.compress` to its pass-through vector when a mask with a true lane becomes constant during selection."
- cause: compress-of-narrow-sve-lanes
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.vector.compress` of `<vscale x 8 x i8>` aborts with \"Cannot expand masked_compress for scalable vectors\"."
- cause: compress-of-one-lane
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.vector.compress` of one lane aborts with \"Do not know how to scalarize\". On 32-bit Arm too."
- cause: compress-of-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.vector.compress.v2i1` loses a lane."
- cause: compress-with-constant-floats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.vector.compress` of floats with a constant splat to pass through aborts with \"Cannot select\" at an integer constant of float type. On 32-bit Arm too."
- cause: concat-of-three-lanes
  kind: hang
  reach: optimized-ir
  report: none found
  what: "The legalizer never ends on joining two `<3 x s32>`."
- cause: conversion-to-predicate-compares-with-zero
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With MVE, `fptoui` to `i1` lanes becomes a comparison with 0, so a fraction below 1 gives 1."
- cause: copysign-of-extended-half
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with 16-bit floats, `llvm.copysign.f32` reads the sign of an extended `half` from bit 31 of a word."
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
  reach: optimized-ir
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
  reach: optimized-ir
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
  what: "\"unsupported library call operation\" at a rotate of `i192` by a variable amount. The report is of `i65` on AMDGPU."
- cause: dag-saturate-to-two-bytes
  kind: crash
  reach: optimized-ir
  report: not searched
  what: "The register coalescer dies of SIGSEGV on a splat of `<2 x i64>` that is clamped and truncated to `<2 x i8>`."
- cause: dag-sdivfix-odd-lanes
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.sdiv.fix.v3i32`: \"Do not know how to widen the result\". On `mve` too."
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
- cause: double-to-bfloat-without-neon
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `-neon`, `fptrunc` of `double` to `bfloat` aborts with \"Cannot select\" at `FCVTXN`."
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
- cause: extension-widens-undef-operand
  kind: wrong code
  reach: ir
  report: none found
  what: "`codegenprepare` moves a `zext` above an `or` with `undef` and widens the `undef`, so the high bits are no longer 0."
- cause: extract-from-promoted-sve-vector
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection does not end on `llvm.vector.extract` from `<vscale x 32 x i2>`."
- cause: extract-from-wide-constant
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_EXTRACT` of a field that spans the 64-bit parts of a wide constant unevenly comes out wrong. On one from an `s492`, the legalizer dies of SIGSEGV."
- cause: fast-arm-tailcc-unsupported
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, FastISel aborts with \"Unsupported calling convention\" on a `tailcc` function that returns a value, which SelectionDAG compiles."
- cause: fast-compare-of-shifted-bit
  kind: wrong code
  reach: ir
  report: none found
  what: "FastISel folds a shift of an `i1` by 0 into a comparison without extending the shifted operand."
- cause: fast-exact-sdiv-by-minus-one
  kind: wrong code
  reach: ir
  report: none found
  what: "`sdiv exact x, -1` gives `x`."
- cause: fast-extended-argument-taken-as-wide
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/205830
  what: "FastISel drops the extension to `i64` of a `signext` or `zeroext` argument, though callers extend it only to 32 bits."
- cause: fast-half-instructions-lack-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with `+fullfp16`, FastISel builds `half` instructions without their predicate operands, so `fadd` becomes `vaddeq.f16` and `fneg` an illegal instruction."
- cause: fast-offset-of-sve-vector
  kind: crash
  reach: ir
  report: none found
  what: "FastISel aborts with \"Cannot implicitly convert a scalable size\" on a `getelementptr` over a scalable vector. GlobalISel too."
- cause: fast-sve-result-keeps-no-registers
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With FastISel, a function that only returns an SVE value does not keep the registers that the SVE convention preserves."
- cause: fast-tailcc-call-ignores-pop
  kind: wrong code
  reach: ir
  report: none found
  what: "FastISel does not allow for a `tailcc` callee that pops its stack arguments, so the caller returns to a wrong address."
- cause: fcmp-false-before-loop
  kind: crash
  reach: mir
  report: not searched
  what: "`G_FCMP false` leaves a register without a class, and MachineLICM dies of it."
- cause: fcmp-true-or-false
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/90532
  what: "`G_FCMP true` gives 0, and a select on `G_FCMP false` takes the true arm; LLVM 14 crashes on these. Selection dies of SIGSEGV where a select's condition is the AND or OR of `G_FCMP true` and another comparison ([report](https://github.com/llvm/llvm-project/issues/58050))."
- cause: fcmp-with-splat-and-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`fcmp olt` of a vector and a splat becomes `VCMP lt`, which holds for a NaN. Other predicates too, and `llvm.minimum` with a splat loses a NaN."
- cause: fixed-point-half-from-lane
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.aarch64.neon.vcvtfxs2fp.f16.i64` of a lane becomes a conversion to `<2 x double>`, whose `half` lane cannot be selected."
- cause: fixed-sve-compare-feeds-ssubw
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With fixed-length SVE, adding the `zext` of a `<4 x i64>` comparison becomes an `ssubw` of a copy of the flags register."
- cause: fmad-of-constants-is-fused
  kind: wrong code
  reach: mir
  report: not searched
  what: "`G_FMAD` of constants is folded with one rounding, not two."
- cause: fp-balancing-misses-subregister
  kind: wrong code
  reach: ir
  report: none found
  what: "`aarch64-a57-fp-load-balancing` renames the result of an `fmadd` but not a use of its low byte, so an unaligned store under `+strict-align` writes a byte of the old register."
- cause: fptoui-sat-of-signalling-nan
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "`llvm.fptoui.sat` of a signalling NaN gives the maximum, not 0."
- cause: freeze-of-half-changes-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "Where `half` or `bfloat` is not legal, `freeze` converts it to `float` and back, which changes the bits of a NaN."
- cause: frexp-of-mve-halves
  kind: hang
  reach: optimized-ir
  report: none found
  what: "With MVE, selection does not end on `llvm.frexp` of `<2 x half>`."
- cause: frexp-of-two-doubles
  kind: crash
  reach: optimized-ir
  report: none found
  what: "\"Do not know how to expand\" at `llvm.frexp` of `<2 x double>` and `<2 x i32>`."
- cause: frexp-of-two-halves
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.frexp.v2f16.v2i32`: \"Do not know how to soft promote\"."
- cause: frozen-undef-read-twice
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/58321
  what: "The two uses of a frozen undefined value read different registers. So `umax(-1, freeze undef)` is not −1, and `smin(freeze undef, -1)` is not negative."
- cause: fshl-undef-amount
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/57256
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
- cause: global-compress-of-one-lane
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With GlobalISel, `llvm.experimental.vector.compress` of one lane does not give that lane when its mask is true."
- cause: half-fma-rounds-twice
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/98389
  what: "A 16-bit `G_FMA` is computed in 32 bits and rounded twice. The report is of SelectionDAG, where LLVM 23 is right."
- cause: half-scaled-conversion-misses-infinity
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`uitofp` to `half` and a division by a power of two become one fixed-point `ucvtf`, which stays finite where the conversion overflows."
- cause: half-scaled-saturation-misses-infinity
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `half` product with a power of two and `llvm.fptosi.sat` become one fixed-point `fcvtzs`, which does not saturate where the product overflows."
- cause: half-vector-with-integer-mve
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+mve` but no `+mve.fp`, `fadd` of `<4 x half>` and a constant aborts with \"Do not know how to soft promote\"."
- cause: hardware-loop-counter-crosses-call
  kind: crash
  reach: ir
  report: none found
  what: "On Armv8.1-M, register allocation runs out of registers when a soft-float call lands between the start of a hardware loop and its body, as the counter has to stay in `lr`. Little-endian too."
- cause: high-product-of-predicates
  kind: crash
  reach: ir
  report: none found
  what: "DAGCombiner forms a `mulhs` of SVE or MVE predicates, which cannot be selected."
- cause: high-product-of-split-sve-vector
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The high product of two `<vscale x 8 x i32>`, one with an inserted subvector, leaves the upper half of its lanes undefined."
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
- cause: insert-into-mve-predicate
  kind: crash
  reach: ir
  report: none found
  what: "With MVE, `llvm.vector.insert` of `<2 x i1>` into `<4 x i1>` aborts with \"Cannot select\" at `insert_subvector`."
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
- cause: insert-of-two-halves-into-sve-vector
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.vector.insert` of `<2 x half>` into an SVE vector aborts with \"Don't know how to widen the operands\"."
- cause: insert-variable-lane-of-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`insertelement` into `<2 x i1>` at a variable index sets the wrong lane."
- cause: integer-to-bfloat-rounds-twice
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`uitofp` to `bfloat` goes through `float` and is rounded twice."
- cause: interleaved-access-of-bfloats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm without `+bf16`, an interleaved load or store of `bfloat` lanes aborts with \"Do not know how to split\"."
- cause: interleaved-load-poisons-divisor
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`interleaved-access` moves a `shufflevector` with `poison` lanes before a `urem`, so the divisor has `poison` lanes and the defined lane is lost. On `arm` too."
- cause: interleaved-store-uses-killed-register
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`aarch64-simdinstr-opt` rewrites an interleaved store so that it uses a killed register, which the machine verifier rejects."
- cause: ipra-with-unused-internal-function
  kind: crash
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/119556
  what: "With `-enable-ipra`, the analysis of reaching definitions crashes on an `internal` function whose last use was folded away. The report is of one that never had a use."
- cause: lane-of-stored-predicate-not-masked
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A lane of a scalable predicate in memory is loaded as a whole byte, so the `i1` result also holds the next seven lanes."
- cause: last-active-lane-without-neon
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With `-neon`, `llvm.experimental.vector.extract.last.active` of three lanes with a constant mask picks the wrong lane. LLVM 22 crashes."
- cause: ldexp-of-one-half
  kind: crash
  reach: optimized-ir
  report: none found
  what: "The type legalizer dies of SIGSEGV on `llvm.ldexp` of `<1 x half>`."
- cause: ldexp-of-two-doubles
  kind: crash
  reach: optimized-ir
  report: none found
  what: "\"Do not know how to expand\" at `llvm.ldexp` of `<2 x double>` and `<2 x i32>`."
- cause: library-tail-call-skips-argument-pop
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `tailcc` or `swifttailcc` function that ends in a library call, such as `ldexpf`, branches to it without popping its own stack arguments. A `tail call` of a C function too."
- cause: load-hardening-of-wide-cmpxchg
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/95109
  what: "`speculative_load_hardening` takes the `cbnz` in a `cmpxchg` of `i128` for a branch on the flags, which the machine verifier rejects. The report is of a branch for SME."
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
- cause: mask-to-integer-without-neon
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With `-neon`, a `bitcast` of `<16 x i1>` to `i16` loses its upper eight lanes."
- cause: masked-access-of-mve-bfloats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With MVE, a masked load or store of `<8 x bfloat>` aborts with \"Do not know how to scalarize\"."
- cause: masked-access-of-one-lane
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With SVE, a masked load or store of one lane aborts with \"Do not know how to scalarize\"."
- cause: masked-load-extended-by-sign
  kind: wrong code
  reach: ir
  report: not searched
  what: "A load that is masked to a byte becomes `ldrsb` when one of its users is a `G_SEXT`."
- cause: masked-load-passthrough-not-masked
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "An `and` that zero-extends a masked load is folded into the load, and the pass-through lanes keep their high bits."
- cause: match-without-vector-unit
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Without a vector unit, `llvm.experimental.vector.match` aborts with \"Do not know how to scalarize\". On AArch64 too."
- cause: maximum-of-doubles
  kind: crash
  reach: optimized-ir
  report: not searched
  what: "\"Cannot select\" at `llvm.maximum.f64`."
- cause: maximum-of-mve-halves
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With MVE, `llvm.maximum.f16` aborts with \"unsupported library call operation\"."
- cause: maximumnum-of-two-doubles
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection never ends on `llvm.maximumnum.v2f64`."
- cause: memset-into-stored-halves
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+strict-align`, a two-byte `llvm.memset` over part of a stored `<16 x half>` aborts with \"Cannot select\" at `insert_vector_elt`."
- cause: merged-byval-stores-pass-load
  kind: wrong code
  reach: ir
  report: none found
  what: "A load from a `byval` argument is scheduled after a store that overwrites it, when that store is merged with one to the neighbouring argument."
- cause: merged-store-drops-truncation
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On Thumb-1, the low half of a `<2 x i16>` that is passed on the stack as `i32` is stored as a whole word, over the high half."
- cause: minimumnum-of-arm-halves
  kind: hang
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with `+fullfp16`, the expansion of pseudo instructions does not end on `llvm.minimumnum.f16`."
- cause: minimumnum-of-sve-bfloats
  kind: crash
  reach: ir
  report: none found
  what: "`llvm.minimumnum` of `<vscale x 2 x bfloat>` aborts in vector legalization."
- cause: minnum-of-converted-half
  kind: hang
  reach: optimized-ir
  report: none found
  what: "Selection runs out of memory on the minimum of two `half` values that come from one `float`. LLVM 19 and 22 die of SIGSEGV."
- cause: musttail-with-byval
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/206718
  what: "On AArch64, a `musttail` call with a `byval` argument aborts with \"failed to perform tail call elimination\"."
- cause: mve-bitcast-to-split-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With MVE, a lane of `<4 x i32>` that is cast to `<128 x i1>` is read from a register that was never written."
- cause: mve-carry-read-into-float-register
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With MVE, the carry of `vsbc` is read by `vmrs` into a floating-point register, which is encoded as a core register and overwrites it."
- cause: mve-fixed-point-conversion-of-two-halves
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With MVE, `sitofp` to `<2 x half>` and a division by 2 become a fixed-point `vcvt` that divides by 2,048."
- cause: mve-predicate-argument
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With MVE, an argument of `<2 x i1>` or `<4 x i1>` aborts with \"unable to allocate function argument\"."
- cause: mve-reload-has-wrong-class
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With MVE, the greedy allocator reloads a vector into a register of class `QPR` where the load needs `MQPR`, which the machine verifier rejects."
- cause: narrow-length-is-not-extended
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The `i32` length of `llvm.memcpy`, `memmove` or `memset` is not extended to 64 bits. The library gets garbage in its upper half, and with `+mops` the length comes from the flags register."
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
- cause: neon-maximum-flushes-denormal
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, scalar `llvm.maximum.f32` and `llvm.minimum.f32` use NEON's `vmax` and `vmin`, which flush denormals to 0."
- cause: newer-atomics-without-exclusives
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On Arm processors without exclusive accesses of the size, `atomicrmw uinc_wrap`, `udec_wrap`, `usub_cond` and `usub_sat` abort."
- cause: nontemporal-load-of-odd-size
  kind: crash
  reach: optimized-ir
  report: none found
  what: "DAGCombiner dies of SIGSEGV on a non-temporal load of `<47 x i8>`."
- cause: nontemporal-masked-store-of-two-floats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With SVE, a non-temporal store of a `select` of `<2 x float>` becomes a masked store that cannot be selected."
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
- cause: odd-size-accesses-do-not-alias
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "DAGCombiner takes a three-byte load and a three-byte store that overlap for disjoint, and reorders them."
- cause: offset-from-fixed-point-product
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A sign-extended field of `llvm.smul.fix` gives a wrong address."
- cause: outlined-call-reads-undefined-register
  kind: crash
  reach: ir
  report: none found
  what: "The machine outliner makes its call read a register that is not defined there, which the machine verifier rejects."
- cause: outlined-frame-register-is-renamable
  kind: crash
  reach: ir
  report: none found
  what: "The machine outliner leaves `renamable` on `x29` in a function that reserves it, which the machine verifier rejects."
- cause: outliner-ignores-ipra
  kind: wrong code
  reach: ir
  report: none found
  what: "With `-enable-ipra`, the machine outliner saves the link register in a register that callers take to be preserved."
- cause: overflow-split-moves-block-address
  kind: wrong code
  reach: ir
  report: none found
  what: "`codegenprepare` splits a block at `llvm.umul.with.overflow.i128` and leaves its `blockaddress` on the last part, so an `indirectbr` skips the product."
- cause: partial-reduction-of-mixed-signs
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.vector.partial.reduce.add` of products of signed and unsigned bytes into `<2 x i64>` aborts with \"Do not know how to split the result\"."
- cause: partial-reduction-of-short-fixed-vector
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With fixed-length SVE, `llvm.vector.partial.reduce.add` of a vector that fills half a register also adds the lanes beyond it. LLVM 14, which lacks the intrinsic, crashes."
- cause: partial-reduction-without-vector-unit
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Without a vector unit, `llvm.vector.partial.reduce.add` aborts with \"Do not know how to scalarize\". On 32-bit Arm too."
- cause: pbqp-with-balanced-fp-chain
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `-regalloc=pbqp` and `+balance-fp-ops`, register allocation dies of SIGSEGV on an `fmadd` whose result feeds SVE's `fscale`."
- cause: pext-of-mve-doublewords
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With MVE, `llvm.pext.v2i64` aborts with \"Cannot select\" at a `bitcast` to `f64`."
- cause: pointer-constant
  kind: wrong code
  reach: mir
  report: not searched
  what: "A `G_CONSTANT` of pointer type gives code that faults."
- cause: poison-index-writes-past-vector
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/225031
  what: "The clamp on a variable `insertelement` index is folded away for a `poison` index, so the store lands on a saved register."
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
- cause: preserve-all-saves-vectors-without-fp
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/177237
  what: "With `-fp-armv8`, a `preserve_allcc` function that makes a call still saves `q8` to `q31`. LLVM 14 crashes. The report is of `d8` to `d15` around a `preserve_none` call."
- cause: preserve-most-realignment-clobbers-x9
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "The prologue of a `preserve_mostcc` function realigns the stack through `x9` without saving it."
- cause: preserve-most-tail-call-restores-target
  kind: wrong code
  reach: ir
  report: none found
  what: "An indirect tail call from a `preserve_mostcc` function holds its target in `x9`, which the epilogue restores before the branch."
- cause: ptest-of-all-true-ignores-mask
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`peephole-opt` replaces a `ptest` of an all-true predicate with `ptrues`, which ignores the governing predicate. LLVM 14 crashes."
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
  reach: optimized-ir
  report: none found
  what: "A 128-bit float constant is built as a 16-bit one, which can overwrite `x0` with the flags. It comes from converting a constant or undefined integer, from `G_FPOWI` by 0, or from the 1 of a reciprocal under `arcp`."
- cause: quad-to-bfloat
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/172400
  what: "`fptrunc` of `fp128` to `bfloat` aborts with \"Cannot select\" at `scalar_to_vector`."
- cause: reload-before-stack-is-restored
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/60972
  what: "After a `tailcc` or `swifttailcc` callee has popped its arguments, a spilled value is reloaded before SP is moved back, so it comes from the wrong slot."
- cause: returned-float-argument
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With GlobalISel, a call with a `returned` `float` argument does not define `s0` for its result, which the machine verifier rejects."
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
  what: "The combiner never ends on `G_SADDO` of a vector behind a barrier and a constant one. SelectionDAG of LLVM 19 and 22 aborts on the case with \"Cannot select\"."
- cause: saturated-half-without-neon
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+fullfp16` and `-neon`, `llvm.fptosi.sat.i16.f16` aborts with \"Cannot select\" at `FCVTZS_HALF`. LLVM 22 emits a NEON instruction."
- cause: saturating-half-to-s128
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/215567
  what: "`G_FPTOSI_SAT` and `G_FPTOUI_SAT` from 16 to 128 bits saturate an infinity at 64 bits."
- cause: scalar-ucvtf-without-neon
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With `-neon`, `uitofp` of a bit-cast `float` becomes `ucvtf s0, s0`, which is a NEON instruction."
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
- cause: select-of-half-on-overflow
  kind: crash
  reach: optimized-ir
  report: none found
  what: "A `select` of `half` or `bfloat` on an overflow bit aborts with \"Cannot select\" at `CSEL`."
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
- cause: select-of-zeros-becomes-maximum
  kind: wrong code
  reach: ir
  report: https://github.com/llvm/llvm-project/issues/93414
  what: "SelectionDAG takes `0.0 > -0.0 ? 0.0 : -0.0` for a maximum, which gives +0 where the select gives −0. The report is of a variable and a zero on RISC-V."
- cause: select-takes-nnan-of-compare
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `select` on an `fcmp nnan` is taken to give no NaN, though it picks a value that was not compared, so `llvm.maximumnum` does not quiet it and gives a NaN."
- cause: select-takes-signalling-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `select nnan` on a comparison becomes `fmaxnm`, which gives a NaN when the operand that is not chosen is a signalling one. LangRef applies the flag to the result alone."
- cause: select-to-fminnm-of-signalling-nan
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "GlobalISel turns `x < c ? x : c` into `fminnm`, which gives a NaN in place of `c` for a signalling NaN."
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
  what: "In LLVM 23, a vector shift by too much in one lane makes every lane undefined. SelectionDAG of LLVM 19 and 22 aborts on the case with \"Cannot select\"."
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
- cause: shrink-wrap-skips-argument-pop
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "Shrink-wrapping leaves a return of a `tailcc` or `swifttailcc` function without the pop of its stack arguments."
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
- cause: sign-mask-product-without-neon
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Without NEON, a vector shift, mask and product that spread sign bits make the type legalizer die of SIGSEGV."
- cause: sign-of-half-quiets-nan
  kind: wrong code
  reach: optimized-ir
  report: not searched
  what: "A 16-bit `G_FNEG` or `G_FABS` goes through 32 bits, which quiets a signalling NaN. SelectionDAG of LLVM 14 does the same to `fneg`."
- cause: simd-scalar-uses-killed-register
  kind: crash
  reach: ir
  report: none found
  what: "With `-aarch64-enable-simd-scalar`, a chain of `i64` sums uses a killed register, which the machine verifier rejects."
- cause: simd-scalar-without-neon
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With `-aarch64-enable-simd-scalar` and `-neon`, `i64` arithmetic still becomes NEON instructions."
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
- cause: soft-strict-maxnum-with-nnan
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `-fp-armv8`, selection dies of SIGSEGV on a constrained library call that follows `llvm.experimental.constrained.maxnum` with `nnan`."
- cause: splat-of-carryless-product
  kind: crash
  reach: optimized-ir
  report: none found
  what: "A splat of the result of scalar `llvm.clmul` aborts with \"Cannot select\" at `DUPLANE64` or `DUPLANE32`."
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
- cause: splice-by-whole-vector
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "An SVE splice by the whole length of the vector becomes an `ext` whose index is out of range, which gives the first operand in place of the second."
- cause: splice-of-split-predicate
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.vector.splice` of `<vscale x 32 x i1>` goes through the stack and counts its one-bit lanes as bytes."
- cause: splice-with-poison-is-dropped
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "An SVE splice whose second operand is `poison` is folded to its first operand, though it has to move lanes."
- cause: split-compress-passes-wrong-lanes
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/215772
  what: "When `llvm.experimental.vector.compress` is split, the original mask picks the pass-through lanes, so lanes after the compressed ones hold garbage. LLVM 14 and 19 crash."
- cause: split-store-drops-truncation
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With `+slow-misaligned-128store`, a truncating vector store is split into two plain ones, which write the wrong bytes and too many."
- cause: split-store-passes-load
  kind: wrong code
  reach: ir
  report: none found
  what: "With `+slow-misaligned-128store`, the scheduler moves a load before the upper half of a split vector store that it overlaps."
- cause: sqdmulh-of-two-halfwords
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A saturating doubling product of `<2 x i16>` becomes `sqdmulh` on 32-bit lanes, which shifts by 31 in place of 15."
- cause: sqrt-of-neon-halves
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with `+fullfp16`, `llvm.sqrt` of a vector of `half` aborts with \"Cannot select\"."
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
- cause: store-of-24-bit-lanes
  kind: wrong code
  reach: ir
  report: none found
  what: "With GlobalISel, a store of `<2 x i24>` takes the top byte of a lane from the flags register."
- cause: store-of-five-bit-lanes
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "GlobalISel stores each lane of a `<2 x i5>` in a byte of its own, where the lanes have to be packed."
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
- cause: stored-and-used-bfloat
  kind: hang
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm with 16-bit floats, DAGCombiner does not end on a rounded `bfloat` that is both stored and used."
- cause: strict-arithmetic-of-promoted-halves
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/173666
  what: "Where `half` or `bfloat` is not legal, constrained arithmetic on it aborts with \"Do not know how to soft promote\". On AArch64 without a floating-point unit too."
- cause: strict-bfloat-to-double
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.constrained.fpext` of `bfloat` to `double` aborts with \"unsupported library call operation\"."
- cause: strict-compare-of-bfloats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Operation legalization dies of SIGSEGV on `llvm.experimental.constrained.fcmps.bf16`."
- cause: strict-compare-of-halves
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm without `+fullfp16`, `llvm.experimental.constrained.fcmps.f16` aborts with \"unsupported library call operation\"."
- cause: strict-double-to-half-without-fp64
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With 16-bit floats but no `+fp64`, `llvm.experimental.constrained.uitofp` to `half` goes through `double` and aborts with \"Cannot select\" at `strict_fp_round`."
- cause: strict-fma-without-vfp4
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm without `+vfp4`, `llvm.experimental.constrained.fma.f32` aborts with \"Cannot select\"."
- cause: strict-ldexp-of-vectors
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.constrained.ldexp` of a vector aborts where the type legalizer has to split or widen its exponents. LLVM 14, which lacks the intrinsic, crashes elsewhere."
- cause: strict-maximum
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, `llvm.experimental.constrained.maximum` aborts with \"Cannot select\", and `minimum` with soft floats with \"Do not know how to soften\"."
- cause: strict-operations-on-sve-vectors
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/215227
  what: "Constrained arithmetic and conversions on SVE vectors abort in vector legalization, which asks for a fixed number of lanes. The report is of a comparison."
- cause: strict-rounding-of-fixed-sve-vector
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With fixed-length SVE, `llvm.experimental.constrained.fptrunc` of `<8 x float>` aborts with \"Cannot select\" at `strict_fp_round`."
- cause: strict-rounding-to-bfloat-vector
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.constrained.fptrunc` to `<4 x bfloat>` aborts with \"Cannot select\" at `strict_fp_round`."
- cause: strict-vector-uitofp-rounds-twice
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`llvm.experimental.constrained.uitofp` of `<2 x i64>` to `<2 x float>` converts the two words of each lane apart and adds them, which rounds twice."
- cause: sve-doubles-to-bfloats
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Without SVE2, `fptrunc` of `<vscale x 2 x double>` to `bfloat` lanes aborts in vector legalization."
- cause: sve-lane-out-of-range-is-loaded
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "`extractelement` of a loaded SVE vector at index −1 becomes a load far outside the vector, which faults where the result is only `poison`."
- cause: sve-ldexp-is-not-rounded
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "With SVE, `llvm.ldexp` of `half` or `bfloat` is computed in `float` and narrowed as if that were exact, so rounding or an overflow is lost."
- cause: sve-store-with-slow-misaligned-stores
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+slow-misaligned-128store`, DAGCombiner aborts with \"Cannot implicitly convert a scalable size\" on an under-aligned SVE access."
- cause: sve-unaligned-access-with-strict-align
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With `+strict-align`, an under-aligned SVE load or store aborts with \"Cannot implicitly convert a scalable size\"."
- cause: sve-without-neon
  kind: crash
  reach: optimized-ir
  report: none found
  what: "With an SVE2 processor and `-neon`, selection dies of SIGTRAP on fixed-length vectors."
- cause: table-truncation-without-neon
  kind: crash
  reach: ir
  report: none found
  what: "Without a floating-point unit, a vector `trunc` in a loop aborts with \"Do not know how to split the result\"."
- cause: tail-call-overwrites-stack-argument
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm, a tail call from a function with a `byval` parameter stores an outgoing argument over an incoming one that it has yet to load."
- cause: tail-call-shifts-wide-argument
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/213811
  what: "GlobalISel passes the arguments of a `tailcc` tail call with an `i128` in other registers than the callee reads."
- cause: three-conditional-branches
  kind: crash
  report: not searched
  what: "Three `G_BRCOND`s in one block end in \"Undefined temporary symbol\"."
- cause: thumb1-compare-removed-before-carry
  kind: wrong code
  reach: ir
  report: none found
  what: "On Thumb-1, `peephole-opt` removes a subtraction whose carry is still read, so `llvm.ucmp(0, -1)` gives 0."
- cause: thumb1-indirect-tail-call-with-byval
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On Armv8-M Baseline, register allocation runs out of registers on an indirect tail call with a `byval` argument."
- cause: thumb1-switch-on-masked-shift
  kind: hang
  reach: ir
  report: none found
  what: "On Thumb-1, DAGCombiner does not end on a `switch` on `(x << 1) & 610`."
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
- cause: two-vst4-run-out-of-registers
  kind: crash
  reach: optimized-ir
  report: none found
  what: "Register allocation runs out of registers on two of MVE's `vst4q` that share operands."
- cause: type-promotion-after-musttail
  kind: crash
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/issues/109988
  what: "`type-promotion` extends the `zeroext` result of a `musttail` call before the `ret`, which the IR verifier rejects."
- cause: uaddo-of-truncated-constant
  kind: hang
  reach: ir
  report: not searched
  what: "The combiner never ends on `G_UADDO` of a barrier and a truncated constant."
- cause: ucmp-of-sve-predicates
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`llvm.ucmp` of SVE predicates aborts with \"Cannot select\" at `SETCC_MERGE_ZERO`."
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
- cause: undef-lane-becomes-poison
  kind: wrong code
  reach: optimized-ir
  report: none found
  what: "A `shufflevector` lane from an `undef` operand is treated as `poison`, so its `or` with all ones gives garbage."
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
- cause: wide-cmpxchg-runs-out-of-registers
  kind: crash
  reach: optimized-ir
  report: none found
  what: "On 32-bit Arm at `-O0` with `+reserve-r9`, register allocation runs out of registers on a `cmpxchg` of `i64` in a function with a base pointer."
- cause: wide-integer-to-bfloat
  kind: crash
  reach: optimized-ir
  report: none found
  what: "`uitofp` of `i128` to `bfloat` aborts with \"unsupported library call operation\"."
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
- cause: wide-switch-ignores-high-bits
  kind: wrong code
  reach: optimized-ir
  report: https://github.com/llvm/llvm-project/pull/219553
  what: "GlobalISel checks the range of a jump table for an `i128` switch on the low 64 bits only."
- cause: wrapped-offsets-do-not-alias
  kind: wrong code
  reach: ir
  report: none found
  what: "On 32-bit targets, DAGCombiner adds constant offsets in 64 bits, so it reorders accesses to one address whose offsets wrap."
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
