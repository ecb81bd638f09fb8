package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_FDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_FMA;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAD;
import static dev.miracle.selector.mir.GenericOpcode.G_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_FPEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_FSUB;
import static dev.miracle.selector.mir.GenericOpcode.G_IS_FPCLASS;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_UITOFP;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point operations. Generic MIR takes 16 bits for a half, so a bfloat is computed as a
 * single. That has more than twice the digits, so rounding again is harmless for one operation.
 */
final class FloatOperations {
  private static final int NANS = 0x003;
  private static final int INFINITIES = 0x204;
  private static final int BFLOAT_BITS = 16;

  private FloatOperations() {}

  static void addTo(OperationTable table) {
    table.opcodes("", "fadd fsub fmul fdiv frem fptosi fptoui", FloatOperations::arithmetic);
    table.opcodes(
        "llvm.",
        "sqrt=fsqrt ceil=fceil floor=ffloor rint=frint nearbyint=fnearbyint trunc=intrinsic_trunc"
            + " round=intrinsic_round roundeven=intrinsic_roundeven canonicalize=fcanonicalize"
            + " minnum=fminnum maxnum=fmaxnum minimum=fminimum maximum=fmaximum"
            + " minimumnum=fminimumnum maximumnum=fmaximumnum ldexp=fldexp frexp=ffrexp modf=fmodf"
            + " lround llround lrint=intrinsic_lrint llrint=intrinsic_llrint"
            + " fptosi.sat=fptosi_sat fptoui.sat=fptoui_sat pow=fpow powi=fpowi exp=fexp exp2=fexp2"
            + " exp10=fexp10 log=flog log2=flog2 log10=flog10 sin=fsin cos=fcos tan=ftan asin=fasin"
            + " acos=facos atan=fatan atan2=fatan2 sinh=fsinh cosh=fcosh tanh=ftanh sincos=fsincos",
        FloatOperations::arithmetic);
    table.opcodes("", "fneg llvm.fabs=fabs llvm.copysign=fcopysign", FloatOperations::withSign);
    table.opcodes("", "sitofp uitofp", FloatOperations::fromInteger);
    table.value("fpext fptrunc", FloatOperations::convert);
    table.value("fcmp", FloatOperations::compare);
    table.value("llvm.fma", FloatOperations::fused);
    table.value("llvm.fmuladd", FloatOperations::fusedOrNot);
    table.value(
        "llvm.is.fpclass",
        site ->
            site.emit()
                .build(G_IS_FPCLASS, site.type(), input(site, 0), new Immediate(site.constant(1))));
    table.value(
        "llvm.convert.to.fp16", site -> convert(site.with(IrType.Floating.HALF, site.operand(0))));
    table.value(
        "llvm.convert.from.fp16",
        site ->
            convert(site.with(List.of(site.scope().operand(IrType.Floating.HALF, site.value(0))))));
    table.value("llvm.get.rounding llvm.flt.rounds", site -> site.emit().constant(site.type(), 1));
  }

  static boolean isBfloat(IrType type) {
    return type.scalar() == IrType.Floating.BFLOAT;
  }

  /** Those of the instruction, and those that hold for the whole function. */
  static int flags(OperationSite site) {
    return site.flags() | site.scope().floatMode().flags();
  }

  private static boolean has(OperationSite site, Flag flag) {
    return (flags(site) & flag.mask()) != 0;
  }

  /** Poison in the lanes that are of one of {@code classes}. */
  static VirtualRegister excluding(Emitter emit, IrType type, VirtualRegister value, int classes) {
    VirtualRegister wide = widened(emit, type, value);
    return cut(
        emit, type, emit.call(OwnIntrinsic.NOFPCLASS, wide.type(), wide, new Immediate(classes)));
  }

  /** What the fast-math flags of a {@code select} or a {@code phi} leave of its value. */
  static VirtualRegister underFlags(OperationSite site, IrType type, VirtualRegister value) {
    int flags = flags(site) | flagsOfCondition(value.definition());
    if (!(type.scalar() instanceof IrType.Floating) || flags == 0) {
      return value;
    }
    Emitter emit = site.emit();
    VirtualRegister wide = widened(emit, type, value);
    return cut(
        emit, type, Emitter.flagged(emit.select(emit.constant(Type.S1, 1), wide, wide), flags));
  }

  /** LLVM lets {@code nsz} on a comparison speak for the select that makes a minimum of it. */
  private static int flagsOfCondition(@Nullable Instruction select) {
    Instruction condition =
        select != null && select.opcode() == GenericOpcode.G_SELECT
            ? select.register(1).definition()
            : null;
    return condition != null && condition.opcode() == G_FCMP
        ? condition.flags() & Flag.NSZ.mask()
        : 0;
  }

  private static VirtualRegister widened(Emitter emit, IrType type, VirtualRegister value) {
    return isBfloat(type)
        ? emit.call(OwnIntrinsic.BFLOAT_WIDEN, Emitter.integers(value.type(), Float.SIZE), value)
        : value;
  }

  /** Undoes {@link #widened}. */
  private static VirtualRegister cut(Emitter emit, IrType type, VirtualRegister value) {
    return isBfloat(type)
        ? emit.resize(G_ZEXT, BFLOAT_BITS, emit.binary(G_LSHR, value, BFLOAT_BITS))
        : value;
  }

  private static Type computedAs(OperationSite site, IrType type) {
    return site.scope().type(isBfloat(type) ? type.withScalar(IrType.Floating.FLOAT) : type);
  }

  /** An operand as arithmetic sees it. */
  static VirtualRegister input(OperationSite site, int index) {
    IrType type = site.operand(index).type();
    VirtualRegister value = widened(site.emit(), type, site.value(index));
    if (!(type.scalar() instanceof IrType.Floating)) {
      return value;
    }
    // Unlike flags, the mode also speaks of the operands of conversions and tests.
    int mode = site.scope().floatMode().flags();
    int classes =
        ((mode & Flag.NNAN.mask()) != 0 ? NANS : 0)
            | ((mode & Flag.NINF.mask()) != 0 ? INFINITIES : 0);
    return flushable(
        site,
        classes == 0
            ? value
            : site.emit()
                .call(OwnIntrinsic.NOFPCLASS, value.type(), value, new Immediate(classes)));
  }

  private static VirtualRegister flushable(OperationSite site, VirtualRegister value) {
    return site.scope().floatMode().mayFlush()
        ? site.emit().call(OwnIntrinsic.FLUSHABLE, value.type(), value)
        : value;
  }

  /** A computed value as a result of {@code type}. */
  static VirtualRegister output(OperationSite site, IrType type, VirtualRegister value) {
    if (isBfloat(type)) {
      return toBfloat(site, OwnIntrinsic.BFLOAT_ROUND, value);
    }
    return type.scalar() instanceof IrType.Floating ? flushable(site, value) : value;
  }

  private static VirtualRegister toBfloat(
      OperationSite site, OwnIntrinsic how, VirtualRegister... operands) {
    Emitter emit = site.emit();
    Type type = Emitter.integers(operands[0].type(), BFLOAT_BITS);
    VirtualRegister rounded = Emitter.flagged(emit.call(how, type, operands), flags(site));
    IrType bfloat = IrType.Floating.BFLOAT;
    return site.scope().floatMode().mayFlush()
        ? cut(emit, bfloat, flushable(site, widened(emit, bfloat, rounded)))
        : rounded;
  }

  private static List<VirtualRegister> arithmetic(OperationSite site, GenericOpcode opcode) {
    if (hasNoReference(site, opcode)) {
      return List.of(site.emit().unspecified(site.type()));
    }
    List<Leaf> results = site.scope().leaves(site.result());
    Operand[] inputs = new Operand[opcode.form().operandCount() - opcode.form().defCount()];
    Arrays.setAll(inputs, i -> input(site, i));
    List<Type> types = results.stream().map(leaf -> computedAs(site, leaf.source())).toList();
    int flags = flags(site) | (opcode == G_FMAD ? Flag.CONTRACT.mask() : 0);
    List<VirtualRegister> computed = site.emit().buildAll(opcode, flags, types, inputs);
    return IntStream.range(0, computed.size())
        .mapToObj(i -> output(site, results.get(i).source(), computed.get(i)))
        .toList();
  }

  /** The interpreter follows rewrites at the precision of a single, which a bfloat lacks. */
  private static boolean hasNoReference(OperationSite site, GenericOpcode opcode) {
    boolean bfloat = isBfloat(site.result());
    return switch (opcode) {
      case G_FADD, G_FSUB, G_FMUL -> bfloat && has(site, Flag.REASSOC);
      case G_FMA -> bfloat && (has(site, Flag.REASSOC) || has(site, Flag.AFN));
      case G_FDIV ->
          (bfloat && has(site, Flag.REASSOC))
              || (has(site, Flag.ARCP) && (bfloat || site.scope().floatMode().estimates()));
      default -> false;
    };
  }

  private static List<VirtualRegister> withSign(OperationSite site, GenericOpcode opcode) {
    Emitter emit = site.emit();
    Operand[] operands = new Operand[opcode.form().operandCount() - 1];
    Arrays.setAll(operands, i -> widened(emit, site.result(), site.value(i)));
    return List.of(
        cut(
            emit,
            site.result(),
            emit.build(opcode, flags(site), computedAs(site, site.result()), operands)));
  }

  private static List<VirtualRegister> fromInteger(OperationSite site, GenericOpcode opcode) {
    if (!isBfloat(site.result())) {
      return arithmetic(site, opcode);
    }
    VirtualRegister value = site.value(0);
    if (opcode == G_UITOFP) {
      value =
          Emitter.flagged(
              site.emit().resize(G_ZEXT, value.type().element().bits() + 1, value),
              site.flags() & Flag.NNEG.mask());
    }
    return List.of(toBfloat(site, OwnIntrinsic.BFLOAT_FROM_INTEGER, value));
  }

  private static VirtualRegister convert(OperationSite site) {
    VirtualRegister value = input(site, 0);
    if (isBfloat(site.result())) {
      return output(site, site.result(), value);
    }
    Emitter emit = site.emit();
    if (value.type() == site.type()) {
      // A bfloat is a single already, but the conversion may change a NaN.
      value = emit.resize(G_FPEXT, Double.SIZE, value);
    }
    GenericOpcode opcode = site.type().bits() > value.bits() ? G_FPEXT : G_FPTRUNC;
    return output(site, site.result(), emit.build(opcode, flags(site), site.type(), value));
  }

  private static VirtualRegister compare(OperationSite site) {
    return site.emit()
        .build(
            G_FCMP,
            flags(site),
            site.type(),
            site.predicate(FloatPredicate.class),
            input(site, 0),
            input(site, 1));
  }

  private static VirtualRegister fused(OperationSite site) {
    return isBfloat(site.result()) && !hasNoReference(site, G_FMA)
        ? toBfloat(site, OwnIntrinsic.BFLOAT_FMA, input(site, 0), input(site, 1), input(site, 2))
        : arithmetic(site, G_FMA).get(0);
  }

  private static VirtualRegister fusedOrNot(OperationSite site) {
    if (!isBfloat(site.result())) {
      return arithmetic(site, G_FMAD).get(0);
    }
    IrValue product = site.scope().operand(site.result(), arithmetic(site, G_FMUL));
    VirtualRegister unfused =
        arithmetic(site.with(List.of(product, site.operand(2))), G_FADD).get(0);
    return site.emit().select(site.emit().unspecified(Type.S1), fused(site), unfused);
  }
}
