package dev.miracle.oracle.interpreter;

import static dev.miracle.oracle.interpreter.Arithmetic.*;
import static dev.miracle.oracle.interpreter.BitOperations.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.interpreter.Accesses.Extension;
import dev.miracle.oracle.interpreter.Real.Rounding;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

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
    compoundAccesses();
    vectors();
    floatArithmetic();
    floatConversions();
  }

  /** Throws {@link UnsupportedException} for an opcode that has no meaning here. */
  static Meaning of(Opcode opcode) {
    Meaning meaning = opcode instanceof GenericOpcode generic ? TABLE.meanings.get(generic) : null;
    if (meaning == null) {
      throw new UnsupportedException("the interpreter has no meaning for " + opcode.name());
    }
    return meaning;
  }

  /** Whether one poison operand makes every result poison, and does no further harm. */
  static boolean spreadsPoison(Operation operation) {
    return operation.meaning instanceof LaneWise;
  }

  private void moves() {
    put(Moves::constant, G_CONSTANT);
    put(Moves::undefined, G_IMPLICIT_DEF, IMPLICIT_DEF);
    put(Moves::copy, COPY, G_BITCAST, G_CONSTANT_FOLD_BARRIER);
    put(Moves::freeze, G_FREEZE);
    put(Moves::anyResize, G_ANYEXT, G_ADDRSPACE_CAST);
    put(Moves::zeroResize, G_PTRTOINT, G_INTTOPTR);
    put(Moves::select, G_SELECT);
    put(Moves::merge, G_MERGE_VALUES);
    put(Moves::unmerge, G_UNMERGE_VALUES);
    put(Moves::extract, G_EXTRACT);
    put(Moves::insert, G_INSERT, INSERT_SUBREG);
    put(Moves::subregisterToRegister, SUBREG_TO_REG);
    put(Moves.hint((a, size) -> a.range(UNSIGNED).fits(size.intValue(), UNSIGNED)), G_ASSERT_ZEXT);
    put(Moves.hint((a, size) -> a.range(SIGNED).fits(size.intValue(), SIGNED)), G_ASSERT_SEXT);
    put(Moves.hint((a, bytes) -> (a.max().longValue() & (bytes - 1)) == 0), G_ASSERT_ALIGN);

    lanes(G_SEXT, o -> o.a().resize(o.width(), SIGNED));
    lanes(G_SEXT_INREG, o -> o.a().slice(0, o.immediate()).resize(o.width(), SIGNED));
    lanes(
        G_ZEXT,
        o -> o.has(Flag.NNEG) && !sign(o.a()).isZero() ? null : o.a().resize(o.width(), UNSIGNED));
    lanes(G_TRUNC, o -> unlessWrapped(o, Arithmetic::source, o.a().slice(0, o.width())));
    lanes(G_TRUNC_SSAT_S, o -> saturated(o, Arithmetic::source, SIGNED));
    lanes(G_TRUNC_USAT_U, o -> saturated(o, Arithmetic::source, UNSIGNED));
    lanes(G_TRUNC_SSAT_U, o -> source(o, SIGNED).saturate(o.width(), UNSIGNED));
  }

  private void sumsAndProducts() {
    lanes(G_ADD, o -> unlessWrapped(o, Arithmetic::sum, o.a().plus(o.b(), Bits.FALSE)));
    lanes(G_SUB, o -> unlessWrapped(o, Arithmetic::difference, o.a().minus(o.b(), Bits.FALSE)));
    lanes(G_MUL, o -> unlessWrapped(o, Arithmetic::product, o.a().times(o.b())));

    LaneWise.Rule plus = o -> o.a().plus(o.b(), o.carry());
    LaneWise.Rule minus = o -> o.a().minus(o.b(), o.carry());
    LaneWise.Rule times = o -> o.a().times(o.b());
    put(withOverflow(plus, Arithmetic::sum, UNSIGNED), G_UADDO, G_UADDE);
    put(withOverflow(plus, Arithmetic::sum, SIGNED), G_SADDO, G_SADDE);
    put(withOverflow(minus, Arithmetic::difference, UNSIGNED), G_USUBO, G_USUBE);
    put(withOverflow(minus, Arithmetic::difference, SIGNED), G_SSUBO, G_SSUBE);
    put(withOverflow(times, Arithmetic::product, UNSIGNED), G_UMULO);
    put(withOverflow(times, Arithmetic::product, SIGNED), G_SMULO);

    lanes(G_UADDSAT, o -> saturated(o, Arithmetic::sum, UNSIGNED));
    lanes(G_SADDSAT, o -> saturated(o, Arithmetic::sum, SIGNED));
    lanes(G_USUBSAT, o -> saturated(o, Arithmetic::difference, UNSIGNED));
    lanes(G_SSUBSAT, o -> saturated(o, Arithmetic::difference, SIGNED));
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
    lanes(G_ICMP, Arithmetic::compare);
    lanes(G_UCMP, o -> threeWay(o, UNSIGNED));
    lanes(G_SCMP, o -> threeWay(o, SIGNED));
    lanes(G_UMIN, o -> extreme(o, UNSIGNED, false));
    lanes(G_SMIN, o -> extreme(o, SIGNED, false));
    lanes(G_UMAX, o -> extreme(o, UNSIGNED, true));
    lanes(G_SMAX, o -> extreme(o, SIGNED, true));
    lanes(G_ABS, Arithmetic::absolute);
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
    put(Pointers::frameIndex, G_FRAME_INDEX);
    put(Pointers::add, G_PTR_ADD);
    lanes(G_PTRMASK, Pointers::mask);
    put(Accesses.load(Extension.ANY), G_LOAD, G_INDEXED_LOAD);
    put(Accesses.load(Extension.ZERO), G_ZEXTLOAD, G_INDEXED_ZEXTLOAD);
    put(Accesses.load(Extension.SIGN), G_SEXTLOAD, G_INDEXED_SEXTLOAD);
    put(Accesses::store, G_STORE, G_INDEXED_STORE);
    put(Control::branch, G_BR);
    put(Control::branchIf, G_BRCOND);
  }

  private void compoundAccesses() {
    put(CompoundAccesses.atomic(LaneWise.of(Operands::b)), G_ATOMICRMW_XCHG);
    put(CompoundAccesses.atomic(LaneWise.of(o -> o.a().and(o.b()).not())), G_ATOMICRMW_NAND);
    Map.of(
            G_ATOMICRMW_ADD,
            G_ADD,
            G_ATOMICRMW_SUB,
            G_SUB,
            G_ATOMICRMW_AND,
            G_AND,
            G_ATOMICRMW_OR,
            G_OR,
            G_ATOMICRMW_XOR,
            G_XOR,
            G_ATOMICRMW_MIN,
            G_SMIN,
            G_ATOMICRMW_MAX,
            G_SMAX,
            G_ATOMICRMW_UMIN,
            G_UMIN,
            G_ATOMICRMW_UMAX,
            G_UMAX)
        .forEach((atomic, step) -> put(CompoundAccesses.atomic(laneWise(step)), atomic));
    put(CompoundAccesses::compareExchange, G_ATOMIC_CMPXCHG, G_ATOMIC_CMPXCHG_WITH_SUCCESS);
    put(CompoundAccesses::maskedLoad, G_MASKED_LOAD);
    put(CompoundAccesses::maskedStore, G_MASKED_STORE);
    put(CompoundAccesses.copy(false), G_MEMCPY, G_MEMCPY_INLINE);
    put(CompoundAccesses.copy(true), G_MEMMOVE);
    put(CompoundAccesses::fill, G_MEMSET, G_BZERO);
    put((operation, run) -> {}, G_FENCE, G_PREFETCH);
  }

  private void vectors() {
    put(Vectors::build, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC);
    put(Moves::merge, G_CONCAT_VECTORS);
    put(Vectors::splat, G_SPLAT_VECTOR, G_DUP);
    put(Vectors::extractLane, G_EXTRACT_VECTOR_ELT);
    put(Vectors::insertLane, G_INSERT_VECTOR_ELT);
    put(Vectors::shuffle, G_SHUFFLE_VECTOR);
    Map.of(
            G_VECREDUCE_ADD,
            G_ADD,
            G_VECREDUCE_MUL,
            G_MUL,
            G_VECREDUCE_AND,
            G_AND,
            G_VECREDUCE_OR,
            G_OR,
            G_VECREDUCE_XOR,
            G_XOR,
            G_VECREDUCE_SMIN,
            G_SMIN,
            G_VECREDUCE_SMAX,
            G_SMAX,
            G_VECREDUCE_UMIN,
            G_UMIN,
            G_VECREDUCE_UMAX,
            G_UMAX)
        .forEach((reduction, step) -> put(Vectors.reduce(laneWise(step)), reduction));
  }

  private void floatArithmetic() {
    put(Moves::floatConstant, G_FCONSTANT);
    put(Floats.binary(Real::plus), G_FADD);
    put(Floats.binary((a, b) -> a.plus(b.negate())), G_FSUB);
    put(Floats.binary(Real::times), G_FMUL);
    put(Floats.binary(Real::dividedBy), G_FDIV);
    put(Floats.binary(Real::remainder), G_FREM);
    put(Floats.unary(Real::squareRoot), G_FSQRT);
    put(Floats.multiplyAdd(true), G_FMA);
    put(Floats.multiplyAdd(false), G_FMAD);
    put(Floats.signed(o -> sign(o.a()).not()), G_FNEG);
    put(Floats.signed(o -> Bits.FALSE), G_FABS);
    put(Floats.signed(o -> sign(o.b())), G_FCOPYSIGN);
    put(Floats.extreme(false, false), G_FMINNUM, G_FMINNUM_IEEE, G_FMINIMUMNUM);
    put(Floats.extreme(true, false), G_FMAXNUM, G_FMAXNUM_IEEE, G_FMAXIMUMNUM);
    put(Floats.extreme(false, true), G_FMINIMUM);
    put(Floats.extreme(true, true), G_FMAXIMUM);
    lanes(G_FCMP, Floats::compare);
    lanes(G_IS_FPCLASS, Floats::isInClass);
    put(Floats.approximate(), G_FPOW, G_FPOWI, G_FEXP, G_FEXP2, G_FEXP10, G_FLOG, G_FLOG2);
    put(Floats.approximate(), G_FLOG10, G_FSIN, G_FCOS, G_FTAN, G_FASIN, G_FACOS, G_FATAN);
    put(Floats.approximate(), G_FATAN2, G_FSINH, G_FCOSH, G_FTANH);
    put(Vectors.reduce(Floats.approximate()), G_VECREDUCE_FADD, G_VECREDUCE_FMUL);
    Map.of(
            G_VECREDUCE_SEQ_FADD,
            G_FADD,
            G_VECREDUCE_SEQ_FMUL,
            G_FMUL,
            G_VECREDUCE_FMINIMUM,
            G_FMINIMUM,
            G_VECREDUCE_FMAXIMUM,
            G_FMAXIMUM)
        .forEach((reduction, step) -> put(Vectors.reduce(laneWise(step)), reduction));
  }

  private void floatConversions() {
    put(Floats.unary(x -> x), G_FPEXT, G_FPTRUNC, G_FCANONICALIZE);
    put(Floats.unary(x -> x.toIntegral(Rounding.CEILING)), G_FCEIL);
    put(Floats.unary(x -> x.toIntegral(Rounding.FLOOR)), G_FFLOOR);
    put(Floats.unary(x -> x.toIntegral(Rounding.TRUNCATE)), G_INTRINSIC_TRUNC);
    put(Floats.unary(x -> x.toIntegral(Rounding.AWAY)), G_INTRINSIC_ROUND);
    put(
        Floats.unary(x -> x.toIntegral(Rounding.EVEN)),
        G_FRINT,
        G_FNEARBYINT,
        G_INTRINSIC_ROUNDEVEN);
    lanes(G_SITOFP, o -> Floats.fromInteger(o, SIGNED));
    lanes(G_UITOFP, o -> Floats.fromInteger(o, UNSIGNED));
    lanes(G_FPTOSI, o -> Floats.toInteger(o, SIGNED, Rounding.TRUNCATE));
    lanes(G_FPTOUI, o -> Floats.toInteger(o, UNSIGNED, Rounding.TRUNCATE));
    lanes(G_FPTOSI_SAT, o -> Floats.toSaturatedInteger(o, SIGNED));
    lanes(G_FPTOUI_SAT, o -> Floats.toSaturatedInteger(o, UNSIGNED));
    put(LaneWise.of(o -> Floats.toInteger(o, SIGNED, Rounding.AWAY)), G_LROUND, G_LLROUND);
    put(
        LaneWise.of(o -> Floats.toInteger(o, SIGNED, Rounding.EVEN)),
        G_INTRINSIC_LRINT,
        G_INTRINSIC_LLRINT);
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
