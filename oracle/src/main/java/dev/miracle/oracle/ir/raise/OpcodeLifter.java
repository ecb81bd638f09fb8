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
  private static final LiftedValue FALSE = new LiftedValue(Type.S1, "false");
  private static final LiftedValue TRUE = new LiftedValue(Type.S1, "true");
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

  static void lift(LiftedInstruction op) {
    Opcode opcode = op.instruction.opcode();
    Consumer<LiftedInstruction> row =
        opcode instanceof GenericOpcode generic ? TABLE.rows.get(generic) : null;
    if (row == null) {
      throw new UnsupportedException(opcode.name() + " cannot be lifted to IR");
    }
    row.accept(op);
  }

  private void values() {
    row(G_IMPLICIT_DEF, op -> op.ir.arbitrary(op.instruction.type(0)));
    row(
        G_CONSTANT,
        op ->
            LiftedValue.constant(
                op.instruction.type(0), ((IntConstant) op.instruction.operand(1)).bigSigned()));
    row(G_FREEZE, op -> op.ir.freeze(op.asDefined(0)));
    row(G_CONSTANT_FOLD_BARRIER, op -> op.ir.cast("bitcast", op.use(0), op.use(0).type()));
    row(G_ASSERT_ZEXT, op -> op.use(0));
    row(G_ASSERT_SEXT, op -> op.use(0));
    row(G_ASSERT_ALIGN, op -> op.use(0));
    row(G_SELECT, ArithmeticLifter::select);
    rows.put(G_ICMP, ArithmeticLifter::compare);
    row(G_SCMP, op -> ArithmeticLifter.threeWay(op, "s"));
    row(G_UCMP, op -> ArithmeticLifter.threeWay(op, "u"));
  }

  private void arithmetic() {
    binary(G_ADD, "add");
    binary(G_SUB, "sub");
    binary(G_MUL, "mul");
    row(G_SDIV, op -> ArithmeticLifter.divide(op, "sdiv"));
    row(G_UDIV, op -> ArithmeticLifter.divide(op, "udiv"));
    row(G_SREM, op -> ArithmeticLifter.divide(op, "srem"));
    row(G_UREM, op -> ArithmeticLifter.divide(op, "urem"));
    rows.put(G_SDIVREM, op -> ArithmeticLifter.divideWithRemainder(op, "s"));
    rows.put(G_UDIVREM, op -> ArithmeticLifter.divideWithRemainder(op, "u"));
    row(G_SMULH, op -> ArithmeticLifter.multiplyHigh(op, "sext"));
    row(G_UMULH, op -> ArithmeticLifter.multiplyHigh(op, "zext"));
    intrinsic(G_SMIN, "smin");
    intrinsic(G_SMAX, "smax");
    intrinsic(G_UMIN, "umin");
    intrinsic(G_UMAX, "umax");
    row(G_ABS, op -> op.ir.intrinsic("abs", op.use(0), FALSE));
    row(G_ABDS, op -> ArithmeticLifter.absoluteDifference(op, "s"));
    row(G_ABDU, op -> ArithmeticLifter.absoluteDifference(op, "u"));
    row(G_SMULFIX, op -> ArithmeticLifter.fixedPoint(op, "smul.fix"));
    row(G_UMULFIX, op -> ArithmeticLifter.fixedPoint(op, "umul.fix"));
    row(G_SDIVFIX, op -> ArithmeticLifter.fixedPoint(op, "sdiv.fix"));
    row(G_UDIVFIX, op -> ArithmeticLifter.fixedPoint(op, "udiv.fix"));
  }

  private void checkedArithmetic() {
    rows.put(G_UADDO, op -> ArithmeticLifter.withOverflow(op, "uadd"));
    rows.put(G_SADDO, op -> ArithmeticLifter.withOverflow(op, "sadd"));
    rows.put(G_USUBO, op -> ArithmeticLifter.withOverflow(op, "usub"));
    rows.put(G_SSUBO, op -> ArithmeticLifter.withOverflow(op, "ssub"));
    rows.put(G_UMULO, op -> ArithmeticLifter.withOverflow(op, "umul"));
    rows.put(G_SMULO, op -> ArithmeticLifter.withOverflow(op, "smul"));
    rows.put(G_UADDE, op -> ArithmeticLifter.withCarry(op, "add", "zext"));
    rows.put(G_SADDE, op -> ArithmeticLifter.withCarry(op, "add", "sext"));
    rows.put(G_USUBE, op -> ArithmeticLifter.withCarry(op, "sub", "zext"));
    rows.put(G_SSUBE, op -> ArithmeticLifter.withCarry(op, "sub", "sext"));
    intrinsic(G_UADDSAT, "uadd.sat");
    intrinsic(G_SADDSAT, "sadd.sat");
    intrinsic(G_USUBSAT, "usub.sat");
    intrinsic(G_SSUBSAT, "ssub.sat");
    intrinsic(G_USHLSAT, "ushl.sat");
    intrinsic(G_SSHLSAT, "sshl.sat");
    row(G_SMULFIXSAT, op -> ArithmeticLifter.fixedPoint(op, "smul.fix.sat"));
    row(G_UMULFIXSAT, op -> ArithmeticLifter.fixedPoint(op, "umul.fix.sat"));
    row(G_SDIVFIXSAT, op -> ArithmeticLifter.fixedPoint(op, "sdiv.fix.sat"));
    row(G_UDIVFIXSAT, op -> ArithmeticLifter.fixedPoint(op, "udiv.fix.sat"));
  }

  private void bits() {
    binary(G_AND, "and");
    binary(G_OR, "or");
    binary(G_XOR, "xor");
    binary(G_SHL, "shl");
    binary(G_LSHR, "lshr");
    binary(G_ASHR, "ashr");
    row(G_ROTL, op -> BitOperationLifter.funnel(op, "fshl", op.use(0), op.use(1)));
    row(G_ROTR, op -> BitOperationLifter.funnel(op, "fshr", op.use(0), op.use(1)));
    row(G_FSHL, op -> BitOperationLifter.funnel(op, "fshl", op.use(1), op.use(2)));
    row(G_FSHR, op -> BitOperationLifter.funnel(op, "fshr", op.use(1), op.use(2)));
    row(G_CTLZ, op -> op.ir.intrinsic("ctlz", op.use(0), FALSE));
    row(G_CTTZ, op -> op.ir.intrinsic("cttz", op.use(0), FALSE));
    row(G_CTLZ_ZERO_UNDEF, op -> op.ir.intrinsic("ctlz", op.use(0), TRUE));
    row(G_CTTZ_ZERO_UNDEF, op -> op.ir.intrinsic("cttz", op.use(0), TRUE));
    row(G_CTPOP, op -> op.ir.intrinsic("ctpop", op.use(0)));
    row(G_BITREVERSE, op -> op.ir.intrinsic("bitreverse", op.use(0)));
    row(G_BSWAP, BitOperationLifter::swapBytes);
    row(G_SBFX, op -> BitOperationLifter.field(op, "ashr"));
    row(G_UBFX, op -> BitOperationLifter.field(op, "lshr"));
  }

  private void conversions() {
    row(G_ANYEXT, op -> op.use(0));
    row(G_ZEXT, op -> op.ir.resize(op.withPoisonFlags("zext"), op.use(0), op.width()));
    row(G_SEXT, op -> op.ir.resize("sext", op.use(0), op.width()));
    row(G_TRUNC, BitOperationLifter::truncate);
    row(G_TRUNC_SSAT_S, op -> BitOperationLifter.clampSigned(op, op.width() - 1, true));
    row(G_TRUNC_SSAT_U, op -> BitOperationLifter.clampSigned(op, op.width(), false));
    row(G_TRUNC_USAT_U, BitOperationLifter::clampUnsigned);
    row(G_SEXT_INREG, BitOperationLifter::signExtendInRegister);
    row(G_MERGE_VALUES, BitOperationLifter::merge);
    rows.put(G_UNMERGE_VALUES, BitOperationLifter::unmerge);
    row(G_EXTRACT, op -> BitOperationLifter.extract(op, (int) op.immediate(1)));
    row(G_INSERT, BitOperationLifter::insert);
    row(G_BITCAST, op -> BitOperationLifter.bitcast(op, op.asDefined(0)));
    row(G_PTRTOINT, op -> op.use(0));
    row(G_INTTOPTR, op -> op.use(0));
    row(G_ADDRSPACE_CAST, op -> op.use(0));
  }

  private void memory() {
    row(G_PTR_ADD, op -> AccessLifter.offset(op, op.use(0), op.use(1)));
    binary(G_PTRMASK, "and");
    row(G_LOAD, op -> AccessLifter.load(op, "zext", op.use(0)));
    row(G_ZEXTLOAD, op -> AccessLifter.load(op, "zext", op.use(0)));
    row(G_SEXTLOAD, op -> AccessLifter.load(op, "sext", op.use(0)));
    rows.put(G_STORE, op -> AccessLifter.store(op, op.use(1)));
    row(G_INDEXED_LOAD, op -> AccessLifter.load(op, "zext", AccessLifter.index(op, 0)));
    row(G_INDEXED_ZEXTLOAD, op -> AccessLifter.load(op, "zext", AccessLifter.index(op, 0)));
    row(G_INDEXED_SEXTLOAD, op -> AccessLifter.load(op, "sext", AccessLifter.index(op, 0)));
    rows.put(G_INDEXED_STORE, op -> AccessLifter.store(op, AccessLifter.index(op, 1)));
  }

  private void compoundAccesses() {
    maskedLoads(G_MASKED_LOAD, G_INDEXED_MASKED_LOAD, "zext");
    maskedLoads(G_MASKED_ZEXTLOAD, G_INDEXED_MASKED_ZEXTLOAD, "zext");
    maskedLoads(G_MASKED_SEXTLOAD, G_INDEXED_MASKED_SEXTLOAD, "sext");
    rows.put(G_MASKED_STORE, op -> AccessLifter.maskedStore(op, op.use(1), 2));
    rows.put(
        G_INDEXED_MASKED_STORE, op -> AccessLifter.maskedStore(op, AccessLifter.index(op, 1), 4));
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (opcode.form() == Form.ATOMIC_UPDATE) {
        row(opcode, AtomicLifter::update);
      }
    }
    rows.put(G_ATOMIC_CMPXCHG, AtomicLifter::compareExchange);
    rows.put(G_ATOMIC_CMPXCHG_WITH_SUCCESS, AtomicLifter::compareExchange);
    rows.put(G_FENCE, AtomicLifter::fence);
    rows.put(G_PREFETCH, BulkMemoryLifter::prefetch);
    rows.put(G_MEMCPY, op -> BulkMemoryLifter.copy(op, "memcpy"));
    rows.put(G_MEMMOVE, op -> BulkMemoryLifter.copy(op, "memmove"));
    rows.put(G_MEMCPY_INLINE, BulkMemoryLifter::copyInline);
    rows.put(G_MEMSET, op -> BulkMemoryLifter.fill(op, op.use(1), 2));
    rows.put(G_BZERO, op -> BulkMemoryLifter.fill(op, LiftedValue.constant(Type.S8, 0), 1));
  }

  private void maskedLoads(GenericOpcode plain, GenericOpcode indexed, String extension) {
    row(plain, op -> AccessLifter.maskedLoad(op, extension, op.use(0), 1));
    row(indexed, op -> AccessLifter.maskedLoad(op, extension, AccessLifter.index(op, 0), 3));
  }

  private void stackAndSymbols() {
    row(G_DYN_STACKALLOC, StackLifter::allocateDynamically);
    row(G_STACKSAVE, StackLifter::save);
    rows.put(G_STACKRESTORE, StackLifter::restore);
    row(G_GLOBAL_VALUE, op -> op.symbols.address(op, op.instruction.operand(1)));
    row(G_CONSTANT_POOL, op -> op.symbols.address(op, op.instruction.operand(1)));
    // The branch becomes a switch, which needs no address.
    row(G_JUMP_TABLE, op -> LiftedValue.constant(op.type(), 0));
    rows.put(G_TRAP, op -> op.ir.perform("trap"));
    rows.put(G_DEBUGTRAP, op -> op.ir.perform("debugtrap"));
    rows.put(
        G_UBSANTRAP,
        op -> op.ir.perform("ubsantrap", LiftedValue.constant(Type.S8, op.immediate(0))));
  }

  private void floatArithmetic() {
    row(G_FCONSTANT, FloatLifter::constant);
    for (String operation : List.of("fadd", "fsub", "fmul", "fdiv", "frem")) {
      row(named("G_", operation), op -> FloatLifter.binary(op, operation));
    }
    row(G_FNEG, FloatLifter::negate);
    row(G_FMAD, FloatLifter::multiplyAdd);
    row(G_FCOPYSIGN, FloatLifter::copySign);
    row(G_FMINIMUMNUM, op -> FloatLifter.numberExtreme(op, "min"));
    row(G_FMAXIMUMNUM, op -> FloatLifter.numberExtreme(op, "max"));
    row(G_FMINNUM_IEEE, op -> FloatLifter.ieeeExtreme(op, "min"));
    row(G_FMAXNUM_IEEE, op -> FloatLifter.ieeeExtreme(op, "max"));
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
      rowFrom(release, named(prefix, name), op -> FloatLifter.function(op, name));
    }
  }

  private void floatConversions() {
    row(G_FPEXT, op -> FloatLifter.resize(op, "fpext"));
    row(G_FPTRUNC, op -> FloatLifter.resize(op, "fptrunc"));
    row(G_SITOFP, op -> FloatLifter.fromInteger(op, "sitofp"));
    row(G_UITOFP, op -> FloatLifter.fromInteger(op, "uitofp"));
    row(G_FPTOSI, op -> op.ir.cast("fptosi", op.useAsFloat(0), op.type()));
    row(G_FPTOUI, op -> op.ir.cast("fptoui", op.useAsFloat(0), op.type()));
    row(G_FPTOSI_SAT, op -> FloatLifter.toInteger(op, "fptosi.sat", op.type()));
    row(G_FPTOUI_SAT, op -> FloatLifter.toInteger(op, "fptoui.sat", op.type()));
    row(G_LROUND, op -> FloatLifter.roundToInteger(op, "round"));
    row(G_LLROUND, op -> FloatLifter.roundToInteger(op, "round"));
    row(G_INTRINSIC_LRINT, op -> FloatLifter.roundToInteger(op, "rint"));
    row(G_INTRINSIC_LLRINT, op -> FloatLifter.roundToInteger(op, "rint"));
  }

  private void vectors() {
    row(G_BUILD_VECTOR, VectorLifter::build);
    row(G_BUILD_VECTOR_TRUNC, VectorLifter::build);
    row(
        G_DUP,
        op ->
            VectorLifter.splat(
                op.ir, op.ir.resize("zext", op.asDefined(0), op.width()), op.type()));
    row(
        G_CONCAT_VECTORS,
        op -> VectorLifter.concatenate(op.ir, op.usesOfOneKind(0, op.useCount())));
    row(G_EXTRACT_VECTOR_ELT, op -> VectorLifter.lane(op.ir, op.asDefined(0), op.use(1)));
    row(G_INSERT_VECTOR_ELT, VectorLifter::insertLane);
    row(
        G_EXTRACT_SUBVECTOR,
        op -> BitOperationLifter.extract(op, (int) op.immediate(1) * op.width()));
    row(G_INSERT_SUBVECTOR, VectorLifter::insertSubvector);
    row(G_SHUFFLE_VECTOR, VectorLifter::shuffle);
    row(G_VECTOR_COMPRESS, VectorLifter::compress);
    row(G_UAVGFLOOR, op -> ArithmeticLifter.average(op, "zext", 0));
    row(G_UAVGCEIL, op -> ArithmeticLifter.average(op, "zext", 1));
    row(G_SAVGFLOOR, op -> ArithmeticLifter.average(op, "sext", 0));
    row(G_SAVGCEIL, op -> ArithmeticLifter.average(op, "sext", 1));
  }

  private void reductions() {
    for (String name : "add mul and or xor smin smax umin umax fmin fmax".split(" ", -1)) {
      row(named("G_VECREDUCE_", name), op -> VectorLifter.reduce(op, name));
    }
    rowFrom(17, G_VECREDUCE_FMINIMUM, op -> VectorLifter.reduce(op, "fminimum"));
    rowFrom(17, G_VECREDUCE_FMAXIMUM, op -> VectorLifter.reduce(op, "fmaximum"));
    row(G_VECREDUCE_FADD, op -> VectorLifter.reduceFreely(op, "fadd", "-0.0"));
    row(G_VECREDUCE_FMUL, op -> VectorLifter.reduceFreely(op, "fmul", "1.0"));
    row(G_VECREDUCE_SEQ_FADD, op -> VectorLifter.reduceInOrder(op, "fadd"));
    row(G_VECREDUCE_SEQ_FMUL, op -> VectorLifter.reduceInOrder(op, "fmul"));
  }

  private static GenericOpcode named(String prefix, String name) {
    return GenericOpcode.valueOf(prefix + name.toUpperCase(Locale.ROOT));
  }

  private void rowFrom(
      int release, GenericOpcode opcode, Function<LiftedInstruction, LiftedValue> firstResult) {
    row(
        opcode,
        op -> {
          op.requireRelease(release);
          return firstResult.apply(op);
        });
  }

  private void row(GenericOpcode opcode, Function<LiftedInstruction, LiftedValue> firstResult) {
    rows.put(opcode, op -> op.define(0, firstResult.apply(op)));
  }

  private void binary(GenericOpcode opcode, String operation) {
    row(opcode, op -> op.ir.binary(op.withPoisonFlags(operation), op.use(0), second(op)));
  }

  private void intrinsic(GenericOpcode opcode, String name) {
    row(opcode, op -> op.ir.intrinsic(name, op.use(0), second(op)));
  }

  /** A shift amount that loses bits to the result's type was poison already. */
  private static LiftedValue second(LiftedInstruction op) {
    return op.ir.resize("zext", op.use(1), op.width());
  }
}
