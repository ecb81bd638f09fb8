package dev.miracle.oracle.lift;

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
final class Operations {
  private static final Value FALSE = new Value(Type.S1, "false");
  private static final Value TRUE = new Value(Type.S1, "true");
  private static final Operations TABLE = new Operations();

  private final Map<GenericOpcode, Consumer<Step>> rows = new EnumMap<>(GenericOpcode.class);

  private Operations() {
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

  static void lift(Step step) {
    Opcode opcode = step.instruction.opcode();
    Consumer<Step> row = opcode instanceof GenericOpcode generic ? TABLE.rows.get(generic) : null;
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
            Value.constant(
                s.instruction.type(0), ((IntConstant) s.instruction.operand(1)).bigSigned()));
    row(G_FREEZE, s -> s.ir.freeze(s.asDefined(0)));
    row(G_CONSTANT_FOLD_BARRIER, s -> s.ir.cast("bitcast", s.use(0), s.use(0).type()));
    row(G_ASSERT_ZEXT, s -> s.use(0));
    row(G_ASSERT_SEXT, s -> s.use(0));
    row(G_ASSERT_ALIGN, s -> s.use(0));
    row(G_SELECT, Arithmetic::select);
    rows.put(G_ICMP, Arithmetic::compare);
    row(G_SCMP, s -> Arithmetic.threeWay(s, "s"));
    row(G_UCMP, s -> Arithmetic.threeWay(s, "u"));
  }

  private void arithmetic() {
    binary(G_ADD, "add");
    binary(G_SUB, "sub");
    binary(G_MUL, "mul");
    row(G_SDIV, s -> Arithmetic.divide(s, "sdiv"));
    row(G_UDIV, s -> Arithmetic.divide(s, "udiv"));
    row(G_SREM, s -> Arithmetic.divide(s, "srem"));
    row(G_UREM, s -> Arithmetic.divide(s, "urem"));
    rows.put(G_SDIVREM, s -> Arithmetic.divideWithRemainder(s, "s"));
    rows.put(G_UDIVREM, s -> Arithmetic.divideWithRemainder(s, "u"));
    row(G_SMULH, s -> Arithmetic.multiplyHigh(s, "sext"));
    row(G_UMULH, s -> Arithmetic.multiplyHigh(s, "zext"));
    intrinsic(G_SMIN, "smin");
    intrinsic(G_SMAX, "smax");
    intrinsic(G_UMIN, "umin");
    intrinsic(G_UMAX, "umax");
    row(G_ABS, s -> s.ir.intrinsic("abs", s.use(0), FALSE));
    row(G_ABDS, s -> Arithmetic.absoluteDifference(s, "s"));
    row(G_ABDU, s -> Arithmetic.absoluteDifference(s, "u"));
    row(G_SMULFIX, s -> Arithmetic.fixedPoint(s, "smul.fix"));
    row(G_UMULFIX, s -> Arithmetic.fixedPoint(s, "umul.fix"));
    row(G_SDIVFIX, s -> Arithmetic.fixedPoint(s, "sdiv.fix"));
    row(G_UDIVFIX, s -> Arithmetic.fixedPoint(s, "udiv.fix"));
  }

  private void checkedArithmetic() {
    rows.put(G_UADDO, s -> Arithmetic.withOverflow(s, "uadd"));
    rows.put(G_SADDO, s -> Arithmetic.withOverflow(s, "sadd"));
    rows.put(G_USUBO, s -> Arithmetic.withOverflow(s, "usub"));
    rows.put(G_SSUBO, s -> Arithmetic.withOverflow(s, "ssub"));
    rows.put(G_UMULO, s -> Arithmetic.withOverflow(s, "umul"));
    rows.put(G_SMULO, s -> Arithmetic.withOverflow(s, "smul"));
    rows.put(G_UADDE, s -> Arithmetic.withCarry(s, "add", "zext"));
    rows.put(G_SADDE, s -> Arithmetic.withCarry(s, "add", "sext"));
    rows.put(G_USUBE, s -> Arithmetic.withCarry(s, "sub", "zext"));
    rows.put(G_SSUBE, s -> Arithmetic.withCarry(s, "sub", "sext"));
    intrinsic(G_UADDSAT, "uadd.sat");
    intrinsic(G_SADDSAT, "sadd.sat");
    intrinsic(G_USUBSAT, "usub.sat");
    intrinsic(G_SSUBSAT, "ssub.sat");
    intrinsic(G_USHLSAT, "ushl.sat");
    intrinsic(G_SSHLSAT, "sshl.sat");
    row(G_SMULFIXSAT, s -> Arithmetic.fixedPoint(s, "smul.fix.sat"));
    row(G_UMULFIXSAT, s -> Arithmetic.fixedPoint(s, "umul.fix.sat"));
    row(G_SDIVFIXSAT, s -> Arithmetic.fixedPoint(s, "sdiv.fix.sat"));
    row(G_UDIVFIXSAT, s -> Arithmetic.fixedPoint(s, "udiv.fix.sat"));
  }

  private void bits() {
    binary(G_AND, "and");
    binary(G_OR, "or");
    binary(G_XOR, "xor");
    binary(G_SHL, "shl");
    binary(G_LSHR, "lshr");
    binary(G_ASHR, "ashr");
    row(G_ROTL, s -> Bits.funnel(s, "fshl", s.use(0), s.use(1)));
    row(G_ROTR, s -> Bits.funnel(s, "fshr", s.use(0), s.use(1)));
    row(G_FSHL, s -> Bits.funnel(s, "fshl", s.use(1), s.use(2)));
    row(G_FSHR, s -> Bits.funnel(s, "fshr", s.use(1), s.use(2)));
    row(G_CTLZ, s -> s.ir.intrinsic("ctlz", s.use(0), FALSE));
    row(G_CTTZ, s -> s.ir.intrinsic("cttz", s.use(0), FALSE));
    row(G_CTLZ_ZERO_UNDEF, s -> s.ir.intrinsic("ctlz", s.use(0), TRUE));
    row(G_CTTZ_ZERO_UNDEF, s -> s.ir.intrinsic("cttz", s.use(0), TRUE));
    row(G_CTPOP, s -> s.ir.intrinsic("ctpop", s.use(0)));
    row(G_BITREVERSE, s -> s.ir.intrinsic("bitreverse", s.use(0)));
    row(G_BSWAP, Bits::swapBytes);
    row(G_SBFX, s -> Bits.field(s, "ashr"));
    row(G_UBFX, s -> Bits.field(s, "lshr"));
  }

  private void conversions() {
    row(G_ANYEXT, s -> s.use(0));
    row(G_ZEXT, s -> s.ir.resize(s.flagged("zext"), s.use(0), s.width()));
    row(G_SEXT, s -> s.ir.resize("sext", s.use(0), s.width()));
    row(G_TRUNC, Bits::truncate);
    row(G_TRUNC_SSAT_S, s -> Bits.clampSigned(s, s.width() - 1, true));
    row(G_TRUNC_SSAT_U, s -> Bits.clampSigned(s, s.width(), false));
    row(G_TRUNC_USAT_U, Bits::clampUnsigned);
    row(G_SEXT_INREG, Bits::signExtendInRegister);
    row(G_MERGE_VALUES, Bits::merge);
    rows.put(G_UNMERGE_VALUES, Bits::unmerge);
    row(G_EXTRACT, s -> Bits.extract(s, (int) s.immediate(1)));
    row(G_INSERT, Bits::insert);
    row(G_BITCAST, s -> Bits.reshape(s, s.asDefined(0)));
    row(G_PTRTOINT, s -> s.use(0));
    row(G_INTTOPTR, s -> s.use(0));
    row(G_ADDRSPACE_CAST, s -> s.use(0));
  }

  private void memory() {
    row(G_PTR_ADD, s -> Accesses.offset(s, s.use(0), s.use(1)));
    binary(G_PTRMASK, "and");
    row(G_LOAD, s -> Accesses.load(s, "zext", s.use(0)));
    row(G_ZEXTLOAD, s -> Accesses.load(s, "zext", s.use(0)));
    row(G_SEXTLOAD, s -> Accesses.load(s, "sext", s.use(0)));
    rows.put(G_STORE, s -> Accesses.store(s, s.use(1)));
    row(G_INDEXED_LOAD, s -> Accesses.load(s, "zext", Accesses.index(s, 0)));
    row(G_INDEXED_ZEXTLOAD, s -> Accesses.load(s, "zext", Accesses.index(s, 0)));
    row(G_INDEXED_SEXTLOAD, s -> Accesses.load(s, "sext", Accesses.index(s, 0)));
    rows.put(G_INDEXED_STORE, s -> Accesses.store(s, Accesses.index(s, 1)));
  }

  private void compoundAccesses() {
    maskedLoads(G_MASKED_LOAD, G_INDEXED_MASKED_LOAD, "zext");
    maskedLoads(G_MASKED_ZEXTLOAD, G_INDEXED_MASKED_ZEXTLOAD, "zext");
    maskedLoads(G_MASKED_SEXTLOAD, G_INDEXED_MASKED_SEXTLOAD, "sext");
    rows.put(G_MASKED_STORE, s -> Accesses.maskedStore(s, s.use(1), 2));
    rows.put(G_INDEXED_MASKED_STORE, s -> Accesses.maskedStore(s, Accesses.index(s, 1), 4));
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (opcode.form() == Form.ATOMIC_UPDATE) {
        row(opcode, Atomics::update);
      }
    }
    rows.put(G_ATOMIC_CMPXCHG, Atomics::compareExchange);
    rows.put(G_ATOMIC_CMPXCHG_WITH_SUCCESS, Atomics::compareExchange);
    rows.put(G_FENCE, Atomics::fence);
    rows.put(G_PREFETCH, BulkMemory::prefetch);
    rows.put(G_MEMCPY, s -> BulkMemory.copy(s, "memcpy"));
    rows.put(G_MEMMOVE, s -> BulkMemory.copy(s, "memmove"));
    rows.put(G_MEMCPY_INLINE, BulkMemory::copyInline);
    rows.put(G_MEMSET, s -> BulkMemory.fill(s, s.use(1), 2));
    rows.put(G_BZERO, s -> BulkMemory.fill(s, Value.constant(Type.S8, 0), 1));
  }

  private void maskedLoads(GenericOpcode plain, GenericOpcode indexed, String extension) {
    row(plain, s -> Accesses.maskedLoad(s, extension, s.use(0), 1));
    row(indexed, s -> Accesses.maskedLoad(s, extension, Accesses.index(s, 0), 3));
  }

  private void stackAndSymbols() {
    row(G_DYN_STACKALLOC, Frames::allocateDynamically);
    row(G_STACKSAVE, Frames::save);
    rows.put(G_STACKRESTORE, Frames::restore);
    row(G_GLOBAL_VALUE, s -> s.symbols.address(s, s.instruction.operand(1)));
    row(G_CONSTANT_POOL, s -> s.symbols.address(s, s.instruction.operand(1)));
    // The branch becomes a switch, which needs no address.
    row(G_JUMP_TABLE, s -> Value.constant(s.type(), 0));
    rows.put(G_TRAP, s -> s.ir.perform("trap"));
    rows.put(G_DEBUGTRAP, s -> s.ir.perform("debugtrap"));
    rows.put(G_UBSANTRAP, s -> s.ir.perform("ubsantrap", Value.constant(Type.S8, s.immediate(0))));
  }

  private void floatArithmetic() {
    row(G_FCONSTANT, Floats::constant);
    for (String operation : List.of("fadd", "fsub", "fmul", "fdiv", "frem")) {
      row(named("G_", operation), s -> Floats.binary(s, operation));
    }
    row(G_FNEG, Floats::negate);
    row(G_FMAD, Floats::multiplyAdd);
    row(G_FCOPYSIGN, Floats::copySign);
    row(G_FMINIMUMNUM, s -> Floats.numberExtreme(s, "min"));
    row(G_FMAXIMUMNUM, s -> Floats.numberExtreme(s, "max"));
    row(G_FMINNUM_IEEE, s -> Floats.ieeeExtreme(s, "min"));
    row(G_FMAXNUM_IEEE, s -> Floats.ieeeExtreme(s, "max"));
    row(G_FPOWI, Floats::power);
    row(G_FLDEXP, Floats::scale);
    rows.put(G_FFREXP, Floats::splitExponent);
    rows.put(G_FMODF, Floats::splitAtPoint);
    rows.put(G_FSINCOS, Floats::sineAndCosine);
    rows.put(G_FCMP, Floats::compare);
    rows.put(G_IS_FPCLASS, Floats::testClass);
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
      rowFrom(release, named(prefix, name), s -> Floats.function(s, name));
    }
  }

  private void floatConversions() {
    row(G_FPEXT, s -> Floats.resize(s, "fpext"));
    row(G_FPTRUNC, s -> Floats.resize(s, "fptrunc"));
    row(G_SITOFP, s -> Floats.fromInteger(s, "sitofp"));
    row(G_UITOFP, s -> Floats.fromInteger(s, "uitofp"));
    row(G_FPTOSI, s -> s.ir.cast("fptosi", s.real(0), s.type()));
    row(G_FPTOUI, s -> s.ir.cast("fptoui", s.real(0), s.type()));
    row(G_FPTOSI_SAT, s -> Floats.toInteger(s, "fptosi.sat", s.type()));
    row(G_FPTOUI_SAT, s -> Floats.toInteger(s, "fptoui.sat", s.type()));
    row(G_LROUND, s -> Floats.roundToInteger(s, "round"));
    row(G_LLROUND, s -> Floats.roundToInteger(s, "round"));
    row(G_INTRINSIC_LRINT, s -> Floats.roundToInteger(s, "rint"));
    row(G_INTRINSIC_LLRINT, s -> Floats.roundToInteger(s, "rint"));
  }

  private void vectors() {
    row(G_BUILD_VECTOR, Vectors::build);
    row(G_BUILD_VECTOR_TRUNC, Vectors::build);
    row(G_DUP, s -> Vectors.splat(s.ir, s.ir.resize("zext", s.asDefined(0), s.width()), s.type()));
    row(G_CONCAT_VECTORS, s -> Vectors.concatenate(s.ir, s.alike(0, s.useCount())));
    row(G_EXTRACT_VECTOR_ELT, s -> Vectors.lane(s.ir, s.asDefined(0), s.use(1)));
    row(G_INSERT_VECTOR_ELT, Vectors::insertLane);
    row(G_EXTRACT_SUBVECTOR, s -> Bits.extract(s, (int) s.immediate(1) * s.width()));
    row(G_INSERT_SUBVECTOR, Vectors::insertSubvector);
    row(G_SHUFFLE_VECTOR, Vectors::shuffle);
    row(G_VECTOR_COMPRESS, Vectors::compress);
    row(G_UAVGFLOOR, s -> Arithmetic.average(s, "zext", 0));
    row(G_UAVGCEIL, s -> Arithmetic.average(s, "zext", 1));
    row(G_SAVGFLOOR, s -> Arithmetic.average(s, "sext", 0));
    row(G_SAVGCEIL, s -> Arithmetic.average(s, "sext", 1));
  }

  private void reductions() {
    for (String name : "add mul and or xor smin smax umin umax fmin fmax".split(" ", -1)) {
      row(named("G_VECREDUCE_", name), s -> Vectors.reduce(s, name));
    }
    rowFrom(17, G_VECREDUCE_FMINIMUM, s -> Vectors.reduce(s, "fminimum"));
    rowFrom(17, G_VECREDUCE_FMAXIMUM, s -> Vectors.reduce(s, "fmaximum"));
    row(G_VECREDUCE_FADD, s -> Vectors.reduceFreely(s, "fadd", "-0.0"));
    row(G_VECREDUCE_FMUL, s -> Vectors.reduceFreely(s, "fmul", "1.0"));
    row(G_VECREDUCE_SEQ_FADD, s -> Vectors.reduceInOrder(s, "fadd"));
    row(G_VECREDUCE_SEQ_FMUL, s -> Vectors.reduceInOrder(s, "fmul"));
  }

  private static GenericOpcode named(String prefix, String name) {
    return GenericOpcode.valueOf(prefix + name.toUpperCase(Locale.ROOT));
  }

  private void rowFrom(int release, GenericOpcode opcode, Function<Step, Value> firstResult) {
    row(
        opcode,
        s -> {
          s.requireRelease(release);
          return firstResult.apply(s);
        });
  }

  private void row(GenericOpcode opcode, Function<Step, Value> firstResult) {
    rows.put(opcode, s -> s.define(0, firstResult.apply(s)));
  }

  private void binary(GenericOpcode opcode, String operation) {
    row(opcode, s -> s.ir.binary(s.flagged(operation), s.use(0), second(s)));
  }

  private void intrinsic(GenericOpcode opcode, String name) {
    row(opcode, s -> s.ir.intrinsic(name, s.use(0), second(s)));
  }

  /** A shift amount that loses bits to the result's type was poison already. */
  private static Value second(Step step) {
    return step.ir.resize("zext", step.use(1), step.width());
  }
}
