package dev.miracle.oracle.ir.raise;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The IR of each generic opcode that neither branches nor touches a physical register. */
final class OpcodeLifter {
  private static final IrValue FALSE = new IrValue(Type.S1, "false");
  private static final IrValue TRUE = new IrValue(Type.S1, "true");
  private static final OpcodeLifter TABLE = new OpcodeLifter();

  private final Map<GenericOpcode, Consumer<LiftedInstruction>> rows =
      new EnumMap<>(GenericOpcode.class);

  private OpcodeLifter() {
    values();
    arithmetic();
    checkedArithmetic();
    bits();
    conversions();
    memory();
    compoundAccesses();
    stackAndSymbols();
    floatArithmetic();
    floatFunctions();
    floatConversions();
    vectors();
    reductions();
  }

  static void lift(LiftedInstruction step) {
    Opcode opcode = step.instruction.opcode();
    Consumer<LiftedInstruction> row =
        opcode instanceof GenericOpcode generic ? TABLE.rows.get(generic) : null;
    if (row == null) {
      throw new UnsupportedException(opcode.name() + " cannot be lifted to IR");
    }
    row.accept(step);
  }

  private void values() {
    row(G_IMPLICIT_DEF, s -> s.ir.arbitrary(s.instruction.type(0)));
    row(
        G_CONSTANT,
        s ->
            IrValue.constant(
                s.instruction.type(0), ((IntConstant) s.instruction.operand(1)).bigSigned()));
    row(G_FREEZE, s -> s.ir.freeze(s.asDefined(0)));
    row(G_CONSTANT_FOLD_BARRIER, s -> s.ir.cast("bitcast", s.use(0), s.use(0).type()));
    row(G_ASSERT_ZEXT, s -> s.use(0));
    row(G_ASSERT_SEXT, s -> s.use(0));
    row(G_ASSERT_ALIGN, s -> s.use(0));
    row(G_SELECT, ArithmeticLifter::select);
    rows.put(G_ICMP, ArithmeticLifter::compare);
    row(G_SCMP, s -> ArithmeticLifter.threeWay(s, "s"));
    row(G_UCMP, s -> ArithmeticLifter.threeWay(s, "u"));
  }

  private void arithmetic() {
    binary(G_ADD, "add");
    binary(G_SUB, "sub");
    binary(G_MUL, "mul");
    row(G_SDIV, s -> ArithmeticLifter.divide(s, "sdiv"));
    row(G_UDIV, s -> ArithmeticLifter.divide(s, "udiv"));
    row(G_SREM, s -> ArithmeticLifter.divide(s, "srem"));
    row(G_UREM, s -> ArithmeticLifter.divide(s, "urem"));
    rows.put(G_SDIVREM, s -> ArithmeticLifter.divideWithRemainder(s, "s"));
    rows.put(G_UDIVREM, s -> ArithmeticLifter.divideWithRemainder(s, "u"));
    row(G_SMULH, s -> ArithmeticLifter.multiplyHigh(s, "sext"));
    row(G_UMULH, s -> ArithmeticLifter.multiplyHigh(s, "zext"));
    intrinsic(G_SMIN, "smin");
    intrinsic(G_SMAX, "smax");
    intrinsic(G_UMIN, "umin");
    intrinsic(G_UMAX, "umax");
    row(G_ABS, s -> s.ir.intrinsic("abs", s.use(0), FALSE));
    row(G_ABDS, s -> ArithmeticLifter.absoluteDifference(s, "s"));
    row(G_ABDU, s -> ArithmeticLifter.absoluteDifference(s, "u"));
    row(G_SMULFIX, s -> ArithmeticLifter.fixedPoint(s, "smul.fix"));
    row(G_UMULFIX, s -> ArithmeticLifter.fixedPoint(s, "umul.fix"));
    row(G_SDIVFIX, s -> ArithmeticLifter.fixedPoint(s, "sdiv.fix"));
    row(G_UDIVFIX, s -> ArithmeticLifter.fixedPoint(s, "udiv.fix"));
  }

  private void checkedArithmetic() {
    rows.put(G_UADDO, s -> ArithmeticLifter.withOverflow(s, "uadd"));
    rows.put(G_SADDO, s -> ArithmeticLifter.withOverflow(s, "sadd"));
    rows.put(G_USUBO, s -> ArithmeticLifter.withOverflow(s, "usub"));
    rows.put(G_SSUBO, s -> ArithmeticLifter.withOverflow(s, "ssub"));
    rows.put(G_UMULO, s -> ArithmeticLifter.withOverflow(s, "umul"));
    rows.put(G_SMULO, s -> ArithmeticLifter.withOverflow(s, "smul"));
    rows.put(G_UADDE, s -> ArithmeticLifter.withCarry(s, "add", "zext"));
    rows.put(G_SADDE, s -> ArithmeticLifter.withCarry(s, "add", "sext"));
    rows.put(G_USUBE, s -> ArithmeticLifter.withCarry(s, "sub", "zext"));
    rows.put(G_SSUBE, s -> ArithmeticLifter.withCarry(s, "sub", "sext"));
    intrinsic(G_UADDSAT, "uadd.sat");
    intrinsic(G_SADDSAT, "sadd.sat");
    intrinsic(G_USUBSAT, "usub.sat");
    intrinsic(G_SSUBSAT, "ssub.sat");
    intrinsic(G_USHLSAT, "ushl.sat");
    intrinsic(G_SSHLSAT, "sshl.sat");
    row(G_SMULFIXSAT, s -> ArithmeticLifter.fixedPoint(s, "smul.fix.sat"));
    row(G_UMULFIXSAT, s -> ArithmeticLifter.fixedPoint(s, "umul.fix.sat"));
    row(G_SDIVFIXSAT, s -> ArithmeticLifter.fixedPoint(s, "sdiv.fix.sat"));
    row(G_UDIVFIXSAT, s -> ArithmeticLifter.fixedPoint(s, "udiv.fix.sat"));
  }

  private void bits() {
    binary(G_AND, "and");
    binary(G_OR, "or");
    binary(G_XOR, "xor");
    binary(G_SHL, "shl");
    binary(G_LSHR, "lshr");
    binary(G_ASHR, "ashr");
    row(G_ROTL, s -> BitOperationLifter.funnel(s, "fshl", s.use(0), s.use(1)));
    row(G_ROTR, s -> BitOperationLifter.funnel(s, "fshr", s.use(0), s.use(1)));
    row(G_FSHL, s -> BitOperationLifter.funnel(s, "fshl", s.use(1), s.use(2)));
    row(G_FSHR, s -> BitOperationLifter.funnel(s, "fshr", s.use(1), s.use(2)));
    row(G_CTLZ, s -> s.ir.intrinsic("ctlz", s.use(0), FALSE));
    row(G_CTTZ, s -> s.ir.intrinsic("cttz", s.use(0), FALSE));
    row(G_CTLZ_ZERO_UNDEF, s -> s.ir.intrinsic("ctlz", s.use(0), TRUE));
    row(G_CTTZ_ZERO_UNDEF, s -> s.ir.intrinsic("cttz", s.use(0), TRUE));
    row(G_CTPOP, s -> s.ir.intrinsic("ctpop", s.use(0)));
    row(G_BITREVERSE, s -> s.ir.intrinsic("bitreverse", s.use(0)));
    row(G_BSWAP, BitOperationLifter::swapBytes);
    row(G_SBFX, s -> BitOperationLifter.field(s, "ashr"));
    row(G_UBFX, s -> BitOperationLifter.field(s, "lshr"));
  }

  private void conversions() {
    row(G_ANYEXT, s -> s.use(0));
    row(G_ZEXT, s -> s.ir.resize(s.flagged("zext"), s.use(0), s.width()));
    row(G_SEXT, s -> s.ir.resize("sext", s.use(0), s.width()));
    row(G_TRUNC, BitOperationLifter::truncate);
    row(G_TRUNC_SSAT_S, s -> BitOperationLifter.clampSigned(s, s.width() - 1, true));
    row(G_TRUNC_SSAT_U, s -> BitOperationLifter.clampSigned(s, s.width(), false));
    row(G_TRUNC_USAT_U, BitOperationLifter::clampUnsigned);
    row(G_SEXT_INREG, BitOperationLifter::signExtendInRegister);
    row(G_MERGE_VALUES, BitOperationLifter::merge);
    rows.put(G_UNMERGE_VALUES, BitOperationLifter::unmerge);
    row(G_EXTRACT, s -> BitOperationLifter.extract(s, (int) s.immediate(1)));
    row(G_INSERT, BitOperationLifter::insert);
    row(G_BITCAST, s -> BitOperationLifter.reshape(s, s.asDefined(0)));
    row(G_PTRTOINT, s -> s.use(0));
    row(G_INTTOPTR, s -> s.use(0));
    row(G_ADDRSPACE_CAST, s -> s.use(0));
  }

  private void memory() {
    row(G_PTR_ADD, s -> AccessLifter.offset(s, s.use(0), s.use(1)));
    binary(G_PTRMASK, "and");
    row(G_LOAD, s -> AccessLifter.load(s, "zext", s.use(0)));
    row(G_ZEXTLOAD, s -> AccessLifter.load(s, "zext", s.use(0)));
    row(G_SEXTLOAD, s -> AccessLifter.load(s, "sext", s.use(0)));
    rows.put(G_STORE, s -> AccessLifter.store(s, s.use(1)));
    row(G_INDEXED_LOAD, s -> AccessLifter.load(s, "zext", AccessLifter.index(s, 0)));
    row(G_INDEXED_ZEXTLOAD, s -> AccessLifter.load(s, "zext", AccessLifter.index(s, 0)));
    row(G_INDEXED_SEXTLOAD, s -> AccessLifter.load(s, "sext", AccessLifter.index(s, 0)));
    rows.put(G_INDEXED_STORE, s -> AccessLifter.store(s, AccessLifter.index(s, 1)));
  }

  private void compoundAccesses() {
    maskedLoads(G_MASKED_LOAD, G_INDEXED_MASKED_LOAD, "zext");
    maskedLoads(G_MASKED_ZEXTLOAD, G_INDEXED_MASKED_ZEXTLOAD, "zext");
    maskedLoads(G_MASKED_SEXTLOAD, G_INDEXED_MASKED_SEXTLOAD, "sext");
    rows.put(G_MASKED_STORE, s -> AccessLifter.maskedStore(s, s.use(1), 2));
    rows.put(G_INDEXED_MASKED_STORE, s -> AccessLifter.maskedStore(s, AccessLifter.index(s, 1), 4));
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (opcode.form() == Form.ATOMIC_UPDATE) {
        row(opcode, AtomicLifter::update);
      }
    }
    rows.put(G_ATOMIC_CMPXCHG, AtomicLifter::compareExchange);
    rows.put(G_ATOMIC_CMPXCHG_WITH_SUCCESS, AtomicLifter::compareExchange);
    rows.put(G_FENCE, AtomicLifter::fence);
    rows.put(G_PREFETCH, BulkMemoryLifter::prefetch);
    rows.put(G_MEMCPY, s -> BulkMemoryLifter.copy(s, "memcpy"));
    rows.put(G_MEMMOVE, s -> BulkMemoryLifter.copy(s, "memmove"));
    rows.put(G_MEMCPY_INLINE, BulkMemoryLifter::copyInline);
    rows.put(G_MEMSET, s -> BulkMemoryLifter.fill(s, s.use(1), 2));
    rows.put(G_BZERO, s -> BulkMemoryLifter.fill(s, IrValue.constant(Type.S8, 0), 1));
  }

  private void maskedLoads(GenericOpcode plain, GenericOpcode indexed, String extension) {
    row(plain, s -> AccessLifter.maskedLoad(s, extension, s.use(0), 1));
    row(indexed, s -> AccessLifter.maskedLoad(s, extension, AccessLifter.index(s, 0), 3));
  }

  private void stackAndSymbols() {
    row(G_DYN_STACKALLOC, StackLifter::allocateDynamically);
    row(G_STACKSAVE, StackLifter::save);
    rows.put(G_STACKRESTORE, StackLifter::restore);
    row(G_GLOBAL_VALUE, s -> s.symbols.address(s, s.instruction.operand(1)));
    row(G_CONSTANT_POOL, s -> s.symbols.address(s, s.instruction.operand(1)));
    // The branch becomes a switch, which needs no address.
    row(G_JUMP_TABLE, s -> IrValue.constant(s.type(), 0));
    rows.put(G_TRAP, s -> s.ir.perform("trap"));
    rows.put(G_DEBUGTRAP, s -> s.ir.perform("debugtrap"));
    rows.put(
        G_UBSANTRAP, s -> s.ir.perform("ubsantrap", IrValue.constant(Type.S8, s.immediate(0))));
  }

  private void floatArithmetic() {
    row(G_FCONSTANT, FloatLifter::constant);
    for (String operation : List.of("fadd", "fsub", "fmul", "fdiv", "frem")) {
      row(named("G_", operation), s -> FloatLifter.binary(s, operation));
    }
    row(G_FNEG, FloatLifter::negate);
    row(G_FMAD, FloatLifter::multiplyAdd);
    row(G_FCOPYSIGN, FloatLifter::copySign);
    row(G_FMINIMUMNUM, s -> FloatLifter.numberExtreme(s, "min"));
    row(G_FMAXIMUMNUM, s -> FloatLifter.numberExtreme(s, "max"));
    row(G_FMINNUM_IEEE, s -> FloatLifter.ieeeExtreme(s, "min"));
    row(G_FMAXNUM_IEEE, s -> FloatLifter.ieeeExtreme(s, "max"));
    row(G_FPOWI, FloatLifter::power);
    row(G_FLDEXP, FloatLifter::scale);
    rows.put(G_FFREXP, FloatLifter::splitExponent);
    rows.put(G_FMODF, FloatLifter::splitAtPoint);
    rows.put(G_FSINCOS, FloatLifter::sineAndCosine);
    rows.put(G_FCMP, FloatLifter::compare);
    rows.put(G_IS_FPCLASS, FloatLifter::testClass);
  }

  private void floatFunctions() {
    functions(0, "G_", "fma fabs");
    functions(0, "G_F", "sqrt canonicalize minnum maxnum minimum maximum");
    functions(0, "G_F", "ceil floor rint nearbyint");
    functions(0, "G_INTRINSIC_", "trunc round roundeven");
    functions(0, "G_F", "pow exp exp2 log log2 log10 sin cos");
    functions(18, "G_F", "exp10");
    functions(19, "G_F", "tan asin acos atan sinh cosh tanh");
    functions(20, "G_F", "atan2");
  }

  /** Intrinsics that IR has from {@code release} on, each for {@code prefix} and its name. */
  private void functions(int release, String prefix, String names) {
    for (String name : names.split(" ", -1)) {
      rowFrom(release, named(prefix, name), s -> FloatLifter.function(s, name));
    }
  }

  private void floatConversions() {
    row(G_FPEXT, s -> FloatLifter.resize(s, "fpext"));
    row(G_FPTRUNC, s -> FloatLifter.resize(s, "fptrunc"));
    row(G_SITOFP, s -> FloatLifter.fromInteger(s, "sitofp"));
    row(G_UITOFP, s -> FloatLifter.fromInteger(s, "uitofp"));
    row(G_FPTOSI, s -> s.ir.cast("fptosi", s.real(0), s.type()));
    row(G_FPTOUI, s -> s.ir.cast("fptoui", s.real(0), s.type()));
    row(G_FPTOSI_SAT, s -> FloatLifter.toInteger(s, "fptosi.sat", s.type()));
    row(G_FPTOUI_SAT, s -> FloatLifter.toInteger(s, "fptoui.sat", s.type()));
    row(G_LROUND, s -> FloatLifter.roundToInteger(s, "round"));
    row(G_LLROUND, s -> FloatLifter.roundToInteger(s, "round"));
    row(G_INTRINSIC_LRINT, s -> FloatLifter.roundToInteger(s, "rint"));
    row(G_INTRINSIC_LLRINT, s -> FloatLifter.roundToInteger(s, "rint"));
  }

  private void vectors() {
    row(G_BUILD_VECTOR, VectorLifter::build);
    row(G_BUILD_VECTOR_TRUNC, VectorLifter::build);
    row(
        G_DUP,
        s -> VectorLifter.splat(s.ir, s.ir.resize("zext", s.asDefined(0), s.width()), s.type()));
    row(G_CONCAT_VECTORS, s -> VectorLifter.concatenate(s.ir, s.alike(0, s.useCount())));
    row(G_EXTRACT_VECTOR_ELT, s -> VectorLifter.lane(s.ir, s.asDefined(0), s.use(1)));
    row(G_INSERT_VECTOR_ELT, VectorLifter::insertLane);
    row(G_EXTRACT_SUBVECTOR, s -> BitOperationLifter.extract(s, (int) s.immediate(1) * s.width()));
    row(G_INSERT_SUBVECTOR, VectorLifter::insertSubvector);
    row(G_SHUFFLE_VECTOR, VectorLifter::shuffle);
    row(G_VECTOR_COMPRESS, VectorLifter::compress);
    row(G_UAVGFLOOR, s -> ArithmeticLifter.average(s, "zext", 0));
    row(G_UAVGCEIL, s -> ArithmeticLifter.average(s, "zext", 1));
    row(G_SAVGFLOOR, s -> ArithmeticLifter.average(s, "sext", 0));
    row(G_SAVGCEIL, s -> ArithmeticLifter.average(s, "sext", 1));
  }

  private void reductions() {
    for (String name : "add mul and or xor smin smax umin umax fmin fmax".split(" ", -1)) {
      row(named("G_VECREDUCE_", name), s -> VectorLifter.reduce(s, name));
    }
    rowFrom(17, G_VECREDUCE_FMINIMUM, s -> VectorLifter.reduce(s, "fminimum"));
    rowFrom(17, G_VECREDUCE_FMAXIMUM, s -> VectorLifter.reduce(s, "fmaximum"));
    row(G_VECREDUCE_FADD, s -> VectorLifter.reduceFreely(s, "fadd", "-0.0"));
    row(G_VECREDUCE_FMUL, s -> VectorLifter.reduceFreely(s, "fmul", "1.0"));
    row(G_VECREDUCE_SEQ_FADD, s -> VectorLifter.reduceInOrder(s, "fadd"));
    row(G_VECREDUCE_SEQ_FMUL, s -> VectorLifter.reduceInOrder(s, "fmul"));
  }

  private static GenericOpcode named(String prefix, String name) {
    return GenericOpcode.valueOf(prefix + name.toUpperCase(Locale.ROOT));
  }

  private void rowFrom(
      int release, GenericOpcode opcode, Function<LiftedInstruction, IrValue> firstResult) {
    row(
        opcode,
        s -> {
          s.requireRelease(release);
          return firstResult.apply(s);
        });
  }

  private void row(GenericOpcode opcode, Function<LiftedInstruction, IrValue> firstResult) {
    rows.put(opcode, s -> s.define(0, firstResult.apply(s)));
  }

  private void binary(GenericOpcode opcode, String operation) {
    row(opcode, s -> s.ir.binary(s.flagged(operation), s.use(0), second(s)));
  }

  private void intrinsic(GenericOpcode opcode, String name) {
    row(opcode, s -> s.ir.intrinsic(name, s.use(0), second(s)));
  }

  /** A shift amount that loses bits to the result's type was poison already. */
  private static IrValue second(LiftedInstruction step) {
    return step.ir.resize("zext", step.use(1), step.width());
  }
}
