package dev.miracle.oracle.interpreter;

import static dev.miracle.oracle.interpreter.BitOperations.*;
import static dev.miracle.oracle.interpreter.LaneArithmetic.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.interpreter.ExactReal.Rounding;
import dev.miracle.oracle.interpreter.LoadsAndStores.Extension;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The table of what each opcode means. */
final class Meanings {
  private static final boolean SIGNED = true;
  private static final boolean UNSIGNED = false;
  private static final Meanings TABLE = new Meanings();

  private final Map<GenericOpcode, Meaning> meanings = new EnumMap<>(GenericOpcode.class);

  private Meanings() {
    moves();
    sumsAndProducts();
    divisions();
    comparisons();
    bits();
    memoryAndControl();
    floatArithmetic();
    floatConversions();
    compoundAccesses();
    vectors();
    aarch64();
  }

  static boolean has(GenericOpcode opcode) {
    return TABLE.meanings.containsKey(opcode);
  }

  /** Throws {@link UnsupportedException} for an opcode that has no meaning here. */
  static Meaning of(Opcode opcode) {
    Meaning meaning = opcode instanceof GenericOpcode generic ? TABLE.meanings.get(generic) : null;
    if (meaning == null) {
      throw missing(opcode.name());
    }
    return meaning;
  }

  static UnsupportedException missing(String what) {
    return new UnsupportedException("the interpreter has no meaning for " + what);
  }

  /** Whether one poison operand makes every result poison, and does no further harm. */
  static boolean spreadsPoison(Operation operation) {
    return operation.meaning instanceof LaneWise;
  }

  private void moves() {
    put(MoveOperations::constant, G_CONSTANT);
    put(MoveOperations::undefined, G_IMPLICIT_DEF, IMPLICIT_DEF, G_JUMP_TABLE);
    put(MoveOperations::copy, COPY, G_CONSTANT_FOLD_BARRIER);
    put(MoveOperations::cast, G_BITCAST);
    put(MoveOperations::freeze, G_FREEZE);
    put(MoveOperations::anyResize, G_ANYEXT, G_ADDRSPACE_CAST);
    put(MoveOperations::zeroResize, G_PTRTOINT, G_INTTOPTR);
    put(MoveOperations::select, G_SELECT);
    put(MoveOperations::merge, G_MERGE_VALUES);
    put(MoveOperations::unmerge, G_UNMERGE_VALUES);
    put(MoveOperations::extract, G_EXTRACT);
    put(MoveOperations::insert, G_INSERT, INSERT_SUBREG);
    put(MoveOperations::subregisterToRegister, SUBREG_TO_REG);
    put(
        MoveOperations.hint((a, size) -> a.range(UNSIGNED).fits(size.intValue(), UNSIGNED)),
        G_ASSERT_ZEXT);
    put(
        MoveOperations.hint((a, size) -> a.range(SIGNED).fits(size.intValue(), SIGNED)),
        G_ASSERT_SEXT);
    put(MoveOperations.hint((a, bytes) -> (a.lowMax() & (bytes - 1)) == 0), G_ASSERT_ALIGN);

    lanes(G_SEXT, o -> o.a().resize(o.width(), SIGNED));
    lanes(G_SEXT_INREG, o -> o.a().slice(0, o.immediate()).resize(o.width(), SIGNED));
    lanes(
        G_ZEXT,
        o -> o.has(Flag.NNEG) && !sign(o.a()).isZero() ? null : o.a().resize(o.width(), UNSIGNED));
    lanes(G_TRUNC, o -> unlessWrapped(o, LaneArithmetic::source, o.a().slice(0, o.width())));
    lanes(G_TRUNC_SSAT_S, o -> saturated(o, LaneArithmetic::source, SIGNED));
    lanes(G_TRUNC_USAT_U, o -> saturated(o, LaneArithmetic::source, UNSIGNED));
    lanes(G_TRUNC_SSAT_U, o -> source(o, SIGNED).saturate(o.width(), UNSIGNED));
  }

  private void sumsAndProducts() {
    lanes(
        G_ADD,
        o -> unlessWrapped(o, LaneArithmetic::sum, o.a().plus(o.b(), PartlyKnownBits.FALSE)));
    lanes(
        G_SUB,
        o ->
            unlessWrapped(
                o, LaneArithmetic::difference, o.a().minus(o.b(), PartlyKnownBits.FALSE)));
    lanes(G_MUL, o -> unlessWrapped(o, LaneArithmetic::product, o.a().times(o.b())));

    LaneWise.Rule plus = o -> o.a().plus(o.b(), o.carry());
    LaneWise.Rule minus = o -> o.a().minus(o.b(), o.carry());
    LaneWise.Rule times = o -> o.a().times(o.b());
    put(withOverflow(plus, LaneArithmetic::sum, UNSIGNED), G_UADDO, G_UADDE);
    put(withOverflow(plus, LaneArithmetic::sum, SIGNED), G_SADDO, G_SADDE);
    put(withOverflow(minus, LaneArithmetic::difference, UNSIGNED), G_USUBO, G_USUBE);
    put(withOverflow(minus, LaneArithmetic::difference, SIGNED), G_SSUBO, G_SSUBE);
    put(withOverflow(times, LaneArithmetic::product, UNSIGNED), G_UMULO);
    put(withOverflow(times, LaneArithmetic::product, SIGNED), G_SMULO);

    lanes(G_UADDSAT, o -> saturated(o, LaneArithmetic::sum, UNSIGNED));
    lanes(G_SADDSAT, o -> saturated(o, LaneArithmetic::sum, SIGNED));
    lanes(G_USUBSAT, o -> saturated(o, LaneArithmetic::difference, UNSIGNED));
    lanes(G_SSUBSAT, o -> saturated(o, LaneArithmetic::difference, SIGNED));
    lanes(G_UMULH, o -> highProduct(o, UNSIGNED));
    lanes(G_SMULH, o -> highProduct(o, SIGNED));
    put(LaneWise.choosing(o -> fixedProduct(o, UNSIGNED, false)), G_UMULFIX);
    put(LaneWise.choosing(o -> fixedProduct(o, SIGNED, false)), G_SMULFIX);
    put(LaneWise.choosing(o -> fixedProduct(o, UNSIGNED, true)), G_UMULFIXSAT);
    put(LaneWise.choosing(o -> fixedProduct(o, SIGNED, true)), G_SMULFIXSAT);
  }

  private static Meaning withOverflow(LaneWise.Rule wrapped, Unbounded exact, boolean signed) {
    return LaneWise.withCarry(wrapped, o -> overflows(o, exact, signed));
  }

  private void divisions() {
    put(Division.quotient(UNSIGNED), G_UDIV);
    put(Division.quotient(SIGNED), G_SDIV);
    put(Division.remainder(UNSIGNED), G_UREM);
    put(Division.remainder(SIGNED), G_SREM);
    put(Division.both(UNSIGNED), G_UDIVREM);
    put(Division.both(SIGNED), G_SDIVREM);
    put(Division.fixedPoint(UNSIGNED, false), G_UDIVFIX);
    put(Division.fixedPoint(SIGNED, false), G_SDIVFIX);
    put(Division.fixedPoint(UNSIGNED, true), G_UDIVFIXSAT);
    put(Division.fixedPoint(SIGNED, true), G_SDIVFIXSAT);
  }

  private void comparisons() {
    lanes(G_ICMP, LaneArithmetic::compare);
    lanes(G_UCMP, o -> threeWay(o, UNSIGNED));
    lanes(G_SCMP, o -> threeWay(o, SIGNED));
    lanes(G_UMIN, o -> extreme(o, UNSIGNED, false));
    lanes(G_SMIN, o -> extreme(o, SIGNED, false));
    lanes(G_UMAX, o -> extreme(o, UNSIGNED, true));
    lanes(G_SMAX, o -> extreme(o, SIGNED, true));
    lanes(G_ABS, LaneArithmetic::absolute);
    lanes(G_ABDU, o -> distance(o, UNSIGNED));
    lanes(G_ABDS, o -> distance(o, SIGNED));
  }

  private void bits() {
    lanes(G_AND, o -> o.a().and(o.b()));
    lanes(G_OR, o -> o.has(Flag.DISJOINT) && !o.a().and(o.b()).isZero() ? null : o.a().or(o.b()));
    lanes(G_XOR, o -> o.a().xor(o.b()));
    lanes(G_SHL, BitOperations::shiftLeft);
    lanes(G_LSHR, o -> shiftRight(o, UNSIGNED));
    lanes(G_ASHR, o -> shiftRight(o, SIGNED));
    lanes(G_USHLSAT, o -> saturatingShift(o, UNSIGNED));
    lanes(G_SSHLSAT, o -> saturatingShift(o, SIGNED));
    lanes(G_ROTL, o -> funnel(o.a(), o.a(), o.b(), true));
    lanes(G_ROTR, o -> funnel(o.a(), o.a(), o.b(), false));
    lanes(G_FSHL, o -> funnel(o.a(), o.b(), o.c(), true));
    lanes(G_FSHR, o -> funnel(o.a(), o.b(), o.c(), false));
    lanes(G_UBFX, o -> field(o, UNSIGNED));
    lanes(G_SBFX, o -> field(o, SIGNED));
    lanes(G_CTLZ, BitOperations::leadingZeros);
    lanes(G_CTTZ, BitOperations::trailingZeros);
    lanes(G_CTLZ_ZERO_UNDEF, o -> o.a().mayBeZero() ? null : leadingZeros(o));
    lanes(G_CTTZ_ZERO_UNDEF, o -> o.a().mayBeZero() ? null : trailingZeros(o));
    lanes(G_CTPOP, BitOperations::population);
    lanes(G_BSWAP, o -> o.width() % Byte.SIZE == 0 ? o.a().reverse(Byte.SIZE) : null);
    lanes(G_BITREVERSE, o -> o.a().reverse(1));
  }

  private void memoryAndControl() {
    put(CallStack::frameIndex, G_FRAME_INDEX);
    put(CallStack::allocate, G_DYN_STACKALLOC);
    put(CallStack::readPointer, G_STACKSAVE);
    put(CallStack::restorePointer, G_STACKRESTORE);
    put(BranchesAndReturns::trap, G_TRAP, G_DEBUGTRAP, G_UBSANTRAP);
    put(Pointers::add, G_PTR_ADD);
    lanes(G_PTRMASK, Pointers::mask);
    put(LoadsAndStores.load(Extension.ANY), G_LOAD);
    put(LoadsAndStores.load(Extension.ZERO), G_ZEXTLOAD);
    put(LoadsAndStores.load(Extension.SIGN), G_SEXTLOAD);
    put(LoadsAndStores::store, G_STORE);
    put(BranchesAndReturns::branch, G_BR);
    put(BranchesAndReturns::branchIf, G_BRCOND);
  }

  private void compoundAccesses() {
    atomic(G_ATOMICRMW_XCHG, LaneOperands::b);
    atomic(G_ATOMICRMW_NAND, o -> o.a().and(o.b()).not());
    atomic(G_ATOMICRMW_UINC_WRAP, LaneArithmetic::wrappingIncrement);
    atomic(G_ATOMICRMW_UDEC_WRAP, LaneArithmetic::wrappingDecrement);
    atomic(
        G_ATOMICRMW_USUB_COND,
        o ->
            o.a()
                .lessThan(o.b(), UNSIGNED)
                .choose(o.a(), o.a().minus(o.b(), PartlyKnownBits.FALSE)));
    derive(
        "G_ATOMICRMW_",
        "ADD SUB AND OR XOR MIN=SMIN MAX=SMAX UMIN UMAX USUB_SAT=USUBSAT"
            + " FADD FSUB FMIN=FMINNUM FMAX=FMAXNUM FMINIMUM FMAXIMUM",
        CompoundAccesses::atomic);
    put(CompoundAccesses::compareExchange, G_ATOMIC_CMPXCHG, G_ATOMIC_CMPXCHG_WITH_SUCCESS);
    put(CompoundAccesses.maskedLoad(Extension.ANY), G_MASKED_LOAD);
    put(CompoundAccesses.maskedLoad(Extension.ZERO), G_MASKED_ZEXTLOAD);
    put(CompoundAccesses.maskedLoad(Extension.SIGN), G_MASKED_SEXTLOAD);
    put(CompoundAccesses::maskedStore, G_MASKED_STORE);
    put(CompoundAccesses.copy(false), G_MEMCPY, G_MEMCPY_INLINE);
    put(CompoundAccesses.copy(true), G_MEMMOVE);
    put(CompoundAccesses::fill, G_MEMSET, G_BZERO);
    put((operation, run) -> {}, G_FENCE);
  }

  private void vectors() {
    put(LaneMoves::build, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC);
    put(MoveOperations::merge, G_CONCAT_VECTORS);
    put(LaneMoves::splat, G_SPLAT_VECTOR, G_DUP);
    put(LaneMoves::extractLane, G_EXTRACT_VECTOR_ELT);
    put(LaneMoves::insertLane, G_INSERT_VECTOR_ELT);
    put(LaneMoves::shuffle, G_SHUFFLE_VECTOR);
    put(Permutations::extractSubvector, G_EXTRACT_SUBVECTOR);
    put(Permutations::insertSubvector, G_INSERT_SUBVECTOR);
    put(LaneMoves::compress, G_VECTOR_COMPRESS);
    lanes(G_UAVGFLOOR, o -> LaneArithmetic.average(o, UNSIGNED, 0));
    lanes(G_UAVGCEIL, o -> LaneArithmetic.average(o, UNSIGNED, 1));
    lanes(G_SAVGFLOOR, o -> LaneArithmetic.average(o, SIGNED, 0));
    lanes(G_SAVGCEIL, o -> LaneArithmetic.average(o, SIGNED, 1));
    derive(
        "G_VECREDUCE_",
        "ADD MUL AND OR XOR SMIN SMAX UMIN UMAX"
            + " SEQ_FADD=FADD SEQ_FMUL=FMUL FMIN=FMINNUM FMAX=FMAXNUM FMINIMUM FMAXIMUM",
        LaneMoves::reduce);
  }

  /** What llc makes for AArch64 while it lowers. */
  private void aarch64() {
    put(Permutations::duplicateLane, G_DUPLANE8, G_DUPLANE16, G_DUPLANE32, G_DUPLANE64);
    put(Permutations::extractBytes, G_EXT);
    put(Permutations.zip(0), G_ZIP1);
    put(Permutations.zip(1), G_ZIP2);
    put(Permutations.unzip(0), G_UZP1);
    put(Permutations.unzip(1), G_UZP2);
    put(Permutations.transpose(0), G_TRN1);
    put(Permutations.transpose(1), G_TRN2);
    put(Permutations.reverse(16), G_REV16);
    put(Permutations.reverse(32), G_REV32);
    put(Permutations.reverse(64), G_REV64);
    lanes(G_VASHR, o -> BitOperations.shiftRightByImmediate(o, SIGNED));
    lanes(G_VLSHR, o -> BitOperations.shiftRightByImmediate(o, UNSIGNED));
    lanes(G_BSP, o -> BitOperations.blend(o.a(), o.b(), o.c()));
    lanes(G_BIT, o -> BitOperations.blend(o.c(), o.b(), o.a()));
    lanes(G_SMULL, o -> LaneArithmetic.product(o, SIGNED).wrap(o.width()));
    lanes(G_UMULL, o -> LaneArithmetic.product(o, UNSIGNED).wrap(o.width()));
    put(LongSums.pairwise(SIGNED), G_SADDLP);
    put(LongSums.pairwise(UNSIGNED), G_UADDLP);
    put(LongSums.across(SIGNED), G_SADDLV);
    put(LongSums.across(UNSIGNED), G_UADDLV);
    put(LongSums.dotProduct(SIGNED, SIGNED), G_SDOT);
    put(LongSums.dotProduct(UNSIGNED, UNSIGNED), G_UDOT);
    put(LongSums.dotProduct(UNSIGNED, SIGNED), G_USDOT);
    put(FloatArithmetic.mask(FloatPredicate.OEQ), G_FCMEQ, G_FCMEQZ);
    put(FloatArithmetic.mask(FloatPredicate.OGE), G_FCMGE, G_FCMGEZ);
    put(FloatArithmetic.mask(FloatPredicate.OGT), G_FCMGT, G_FCMGTZ);
    put(FloatArithmetic.mask(FloatPredicate.OLE), G_FCMLEZ);
    put(FloatArithmetic.mask(FloatPredicate.OLT), G_FCMLTZ);
    put(laneWise(G_SITOFP), G_SITOF);
    put(laneWise(G_UITOFP), G_UITOF);
    put(FloatArithmetic.roundToOdd(), G_FPTRUNC_ODD);
  }

  private void floatArithmetic() {
    put(MoveOperations::floatConstant, G_FCONSTANT);
    put(FloatArithmetic.binary(ExactReal::plus), G_FADD);
    put(FloatArithmetic.binary((a, b) -> a.plus(b.negate())), G_FSUB);
    put(FloatArithmetic.binary(ExactReal::times), G_FMUL);
    put(FloatArithmetic.binary(ExactReal::dividedBy), G_FDIV);
    put(FloatArithmetic.binary(ExactReal::remainder), G_FREM);
    put(FloatArithmetic.unary(ExactReal::squareRoot), G_FSQRT);
    put(FloatArithmetic.multiplyAdd(true), G_FMA);
    put(FloatArithmetic.multiplyAdd(false), G_FMAD);
    put(FloatArithmetic.signed(o -> sign(o.a()).not()), G_FNEG);
    put(FloatArithmetic.signed(o -> PartlyKnownBits.FALSE), G_FABS);
    put(FloatArithmetic.signed(o -> sign(o.b())), G_FCOPYSIGN);
    put(Extreme.LOOSE.least(), G_FMINNUM);
    put(Extreme.LOOSE.greatest(), G_FMAXNUM);
    put(Extreme.IEEE.least(), G_FMINNUM_IEEE);
    put(Extreme.IEEE.greatest(), G_FMAXNUM_IEEE);
    put(Extreme.NUMBER.least(), G_FMINIMUMNUM);
    put(Extreme.NUMBER.greatest(), G_FMAXIMUMNUM);
    put(Extreme.PROPAGATING.least(), G_FMINIMUM);
    put(Extreme.PROPAGATING.greatest(), G_FMAXIMUM);
    lanes(G_FCMP, FloatArithmetic::compare);
    lanes(G_IS_FPCLASS, FloatArithmetic::isInClass);
    put(ElementaryFunctions.ZERO_AT_ZERO, G_FSIN, G_FTAN, G_FASIN, G_FATAN, G_FSINH, G_FTANH);
    put(ElementaryFunctions.ONE_AT_ZERO, G_FCOS, G_FCOSH, G_FEXP, G_FEXP2, G_FEXP10);
    put(ElementaryFunctions.ZERO_AT_ONE, G_FACOS, G_FLOG, G_FLOG2, G_FLOG10);
    put(ElementaryFunctions.ANGLE, G_FATAN2);
    put(ElementaryFunctions.POWER, G_FPOW);
    put(ElementaryFunctions.WHOLE_POWER, G_FPOWI);
    put(LaneMoves.reduce(FloatArithmetic.approximate()), G_VECREDUCE_FADD, G_VECREDUCE_FMUL);
    put(ElementaryFunctions.SINE_AND_COSINE, G_FSINCOS);
    lanes(G_FLDEXP, FloatArithmetic::scale);
    put(LaneWise.of(FloatArithmetic::fraction, FloatArithmetic::exponent), G_FFREXP);
    put(FloatArithmetic.splitAtPoint(), G_FMODF);
    derive("G_STRICT_", "FADD FSUB FMUL FDIV FREM FMA FSQRT FLDEXP", step -> step);
  }

  private void floatConversions() {
    put(FloatArithmetic.unary(x -> x), G_FPEXT, G_FPTRUNC);
    put(FloatArithmetic.canonical(), G_FCANONICALIZE);
    put(FloatArithmetic.unary(x -> x.toIntegral(Rounding.CEILING)), G_FCEIL);
    put(FloatArithmetic.unary(x -> x.toIntegral(Rounding.FLOOR)), G_FFLOOR);
    put(FloatArithmetic.unary(x -> x.toIntegral(Rounding.TRUNCATE)), G_INTRINSIC_TRUNC);
    put(FloatArithmetic.unary(x -> x.toIntegral(Rounding.AWAY)), G_INTRINSIC_ROUND);
    put(
        FloatArithmetic.unary(x -> x.toIntegral(Rounding.EVEN)),
        G_FRINT,
        G_FNEARBYINT,
        G_INTRINSIC_ROUNDEVEN);
    lanes(G_SITOFP, o -> FloatArithmetic.fromInteger(o, SIGNED));
    lanes(G_UITOFP, o -> FloatArithmetic.fromInteger(o, UNSIGNED));
    lanes(G_FPTOSI, o -> FloatArithmetic.toInteger(o, SIGNED, Rounding.TRUNCATE));
    lanes(G_FPTOUI, o -> FloatArithmetic.toInteger(o, UNSIGNED, Rounding.TRUNCATE));
    lanes(G_FPTOSI_SAT, o -> FloatArithmetic.toSaturatedInteger(o, SIGNED));
    lanes(G_FPTOUI_SAT, o -> FloatArithmetic.toSaturatedInteger(o, UNSIGNED));
    put(LaneWise.of(o -> FloatArithmetic.toInteger(o, SIGNED, Rounding.AWAY)), G_LROUND, G_LLROUND);
    put(
        LaneWise.of(o -> FloatArithmetic.toInteger(o, SIGNED, Rounding.EVEN)),
        G_INTRINSIC_LRINT,
        G_INTRINSIC_LLRINT);
  }

  /**
   * Builds each opcode that is {@code prefix} and one of {@code names} on the opcode of that name
   * alone, or on the one named after an equals sign.
   */
  private void derive(String prefix, String names, Function<LaneWise, Meaning> builder) {
    for (String name : names.split(" ", -1)) {
      String[] sides = name.split("=", -1);
      LaneWise step = laneWise(GenericOpcode.valueOf("G_" + sides[sides.length - 1]));
      put(builder.apply(step), GenericOpcode.valueOf(prefix + sides[0]));
    }
  }

  private void atomic(GenericOpcode opcode, LaneWise.Rule update) {
    put(CompoundAccesses.atomic(LaneWise.of(update)), opcode);
  }

  private LaneWise laneWise(GenericOpcode opcode) {
    return (LaneWise) Objects.requireNonNull(meanings.get(opcode));
  }

  private void lanes(GenericOpcode opcode, LaneWise.Rule rule) {
    put(LaneWise.of(rule), opcode);
  }

  private void put(Meaning meaning, GenericOpcode... opcodes) {
    for (GenericOpcode opcode : opcodes) {
      meanings.put(opcode, meaning);
    }
  }
}
