package dev.miracle.oracle.lift;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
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
    row(G_FREEZE, s -> s.ir.define(s.use(0).type(), "freeze " + s.use(0)));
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
    row(G_EXTRACT, s -> Bits.extract(s, s.immediate(1)));
    row(G_INSERT, Bits::insert);
    row(G_BITCAST, s -> s.ir.reinterpret(s.use(0), s.instruction.type(0)));
    row(G_PTRTOINT, s -> s.use(0));
    row(G_INTTOPTR, s -> s.use(0));
    row(G_ADDRSPACE_CAST, s -> s.use(0));
  }

  private void memory() {
    row(G_PTR_ADD, s -> Accesses.offset(s, s.use(0), s.use(1)));
    binary(G_PTRMASK, "and");
    row(G_FRAME_INDEX, Accesses::stackAddress);
    row(G_LOAD, s -> Accesses.load(s, "zext", s.use(0)));
    row(G_ZEXTLOAD, s -> Accesses.load(s, "zext", s.use(0)));
    row(G_SEXTLOAD, s -> Accesses.load(s, "sext", s.use(0)));
    rows.put(G_STORE, s -> Accesses.store(s, s.use(1)));
    row(G_INDEXED_LOAD, s -> Accesses.load(s, "zext", Accesses.index(s, 0)));
    row(G_INDEXED_ZEXTLOAD, s -> Accesses.load(s, "zext", Accesses.index(s, 0)));
    row(G_INDEXED_SEXTLOAD, s -> Accesses.load(s, "sext", Accesses.index(s, 0)));
    rows.put(G_INDEXED_STORE, s -> Accesses.store(s, Accesses.index(s, 1)));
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
