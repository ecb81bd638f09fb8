package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FACOS;
import static dev.miracle.selector.mir.GenericOpcode.G_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_FASIN;
import static dev.miracle.selector.mir.GenericOpcode.G_FATAN;
import static dev.miracle.selector.mir.GenericOpcode.G_FATAN2;
import static dev.miracle.selector.mir.GenericOpcode.G_FCEIL;
import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCOPYSIGN;
import static dev.miracle.selector.mir.GenericOpcode.G_FCOS;
import static dev.miracle.selector.mir.GenericOpcode.G_FCOSH;
import static dev.miracle.selector.mir.GenericOpcode.G_FDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_FEXP;
import static dev.miracle.selector.mir.GenericOpcode.G_FEXP10;
import static dev.miracle.selector.mir.GenericOpcode.G_FEXP2;
import static dev.miracle.selector.mir.GenericOpcode.G_FFLOOR;
import static dev.miracle.selector.mir.GenericOpcode.G_FFREXP;
import static dev.miracle.selector.mir.GenericOpcode.G_FLDEXP;
import static dev.miracle.selector.mir.GenericOpcode.G_FLOG;
import static dev.miracle.selector.mir.GenericOpcode.G_FLOG10;
import static dev.miracle.selector.mir.GenericOpcode.G_FLOG2;
import static dev.miracle.selector.mir.GenericOpcode.G_FMA;
import static dev.miracle.selector.mir.GenericOpcode.G_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_FNEARBYINT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPOW;
import static dev.miracle.selector.mir.GenericOpcode.G_FPOWI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_FREM;
import static dev.miracle.selector.mir.GenericOpcode.G_FRINT;
import static dev.miracle.selector.mir.GenericOpcode.G_FSIN;
import static dev.miracle.selector.mir.GenericOpcode.G_FSINH;
import static dev.miracle.selector.mir.GenericOpcode.G_FSQRT;
import static dev.miracle.selector.mir.GenericOpcode.G_FSUB;
import static dev.miracle.selector.mir.GenericOpcode.G_FTAN;
import static dev.miracle.selector.mir.GenericOpcode.G_FTANH;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_ROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_ROUNDEVEN;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.Type.S32;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Lowers arithmetic on floats to a wider format, to operations on their bits, or to a call. */
final class FloatArithmetic {
  /** The operations that are {@code __NAME}, a format's mode, and their count of operands. */
  private static final Map<GenericOpcode, String> SOFT =
      Map.of(
          G_FADD,
          "__add%s3",
          G_FSUB,
          "__sub%s3",
          G_FMUL,
          "__mul%s3",
          G_FDIV,
          "__div%s3",
          G_FPOWI,
          "__powi%s2");

  /** The C library's functions, where the name is not the opcode's without its {@code G_F}. */
  private static final Map<GenericOpcode, String> RENAMED =
      Map.of(
          G_FREM,
          "fmod",
          G_FMA,
          "fma",
          G_INTRINSIC_TRUNC,
          "trunc",
          G_INTRINSIC_ROUND,
          "round",
          G_INTRINSIC_ROUNDEVEN,
          "roundeven");

  /** The opcodes of {@link #compute}. */
  static final Set<GenericOpcode> COMPUTED =
      EnumSet.of(
          G_FADD,
          G_FSUB,
          G_FMUL,
          G_FDIV,
          G_FREM,
          G_FMA,
          G_FSQRT,
          G_FCEIL,
          G_FFLOOR,
          G_FRINT,
          G_FNEARBYINT,
          G_INTRINSIC_TRUNC,
          G_INTRINSIC_ROUND,
          G_INTRINSIC_ROUNDEVEN,
          G_FLDEXP,
          G_FFREXP,
          G_FPOW,
          G_FPOWI,
          G_FEXP,
          G_FEXP2,
          G_FEXP10,
          G_FLOG,
          G_FLOG2,
          G_FLOG10,
          G_FSIN,
          G_FCOS,
          G_FTAN,
          G_FASIN,
          G_FACOS,
          G_FATAN,
          G_FATAN2,
          G_FSINH,
          G_FCOSH,
          G_FTANH);

  private FloatArithmetic() {}

  /** A float of this bit pattern, in every lane of a vector. */
  static VirtualRegister constant(Emitter e, Type type, BigInteger pattern) {
    return type.isVector()
        ? e.constant(type, pattern)
        : e.emit(G_FCONSTANT, type, new FloatConstant(IntConstant.of(type.bits(), pattern)));
  }

  static void integerConstant(Emitter e, Instruction instruction) {
    IntConstant pattern = ((FloatConstant) instruction.operand(1)).pattern();
    e.finish(instruction, e.emit(G_CONSTANT, Type.scalar(pattern.bits()), pattern));
  }

  /** Lane by lane, since a vector unit may flush denormals. */
  static void relax(Emitter e, Instruction strict) {
    strict.setOpcode(((GenericOpcode) strict.opcode()).base());
    if (strict.type(0).isVector()) {
      LaneWise.scalarize(e, strict);
    } else {
      e.legalize(strict);
    }
  }

  static void compute(Emitter e, Instruction instruction) {
    FloatFormat format = FloatFormat.of(instruction.type(0));
    if (format == FloatFormat.HALF && instruction.opcode() == G_FMA) {
      fusedInDoubles(e, instruction);
    } else if (format == FloatFormat.HALF) {
      inSingles(e, instruction, 0);
    } else if (instruction.type(0).isVector()) {
      LaneWise.scalarize(e, instruction);
    } else {
      call(e, instruction, format);
    }
  }

  /**
   * Computes with singles in place of the halves of one type index. A single has more than twice a
   * half's precision, so rounding a sum, product, quotient or root twice changes nothing.
   */
  static void inSingles(Emitter e, Instruction instruction, int typeIndex) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    Type half = Rule.typeAt(instruction, typeIndex);
    Type single = withLaneBits(half, Float.SIZE);
    VirtualRegister original = instruction.register(0);
    for (int i = form.defCount(); i < form.operandCount(); i++) {
      if (form.typeIndex(i) == typeIndex) {
        instruction.setOperand(i, e.emit(G_FPEXT, single, instruction.operand(i)));
      }
    }
    if (typeIndex == 0) {
      instruction.setOperand(0, e.function().newRegister(single));
      e.define(original, e.emit(G_FPTRUNC, half, e.emit(instruction)));
    } else {
      e.legalize(instruction);
    }
  }

  /**
   * In singles, the sum could round to a tie between halves. In doubles it is exact unless the
   * product is far too small to move the addend that far.
   */
  private static void fusedInDoubles(Emitter e, Instruction fma) {
    Type wide = withLaneBits(fma.type(0), Double.SIZE);
    VirtualRegister product =
        e.binary(
            G_FMUL, e.emit(G_FPEXT, wide, fma.operand(1)), e.emit(G_FPEXT, wide, fma.operand(2)));
    VirtualRegister sum = e.binary(G_FADD, product, e.emit(G_FPEXT, wide, fma.operand(3)));
    e.finish(fma, e.emit(G_FPTRUNC, fma.type(0), sum));
  }

  private static void call(Emitter e, Instruction instruction, FloatFormat format) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    Calls call = new Calls(e, routine(opcode, format, e.types().word()));
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      VirtualRegister operand = instruction.register(i);
      if (opcode.form().typeIndex(i) == 0) {
        call.real(operand);
      } else {
        call.integer(
            e.resize(
                G_SEXT,
                S32,
                operand.bits() > Integer.SIZE
                    ? Saturation.clamp(e, true, operand, Integer.SIZE)
                    : operand));
      }
    }
    if (opcode != G_FFREXP) {
      e.finish(instruction, call.returningReal(instruction.type(0)));
      return;
    }
    VirtualRegister slot = MemoryAccesses.newSlot(e, Integer.BYTES, Integer.BYTES);
    VirtualRegister fraction = call.integer(slot).returningReal(instruction.type(0));
    VirtualRegister exponent =
        MemoryAccesses.emitLoad(e, slot, MemoryAccess.load(S32, Integer.BYTES));
    e.finish(instruction, fraction, e.resize(G_SEXT, instruction.type(1), exponent));
  }

  private static String routine(GenericOpcode opcode, FloatFormat format, Type word) {
    String soft = SOFT.get(opcode);
    if (soft != null) {
      return soft.replace("%s", format.mode);
    }
    String plain = opcode.name().substring("G_F".length()).toLowerCase(Locale.ROOT);
    return RENAMED.getOrDefault(opcode, plain) + format.suffix(word);
  }

  static void negate(Emitter e, Instruction instruction) {
    e.finish(
        instruction, e.binary(G_XOR, instruction.register(1), signBit(e, instruction.type(0))));
  }

  static void absolute(Emitter e, Instruction instruction) {
    e.finish(instruction, magnitude(e, instruction.register(1)));
  }

  static void copySign(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    VirtualRegister signed = instruction.register(2);
    if (type.isVector() && !signed.type().isVector()) {
      signed = Lanes.splat(e, withLaneBits(type, signed.bits()), signed);
    }
    int excess = laneBits(signed) - laneBits(type);
    VirtualRegister aligned =
        e.shift(
            G_SHL,
            e.resize(G_ANYEXT, type, e.shift(G_LSHR, signed, Math.max(0, excess))),
            Math.max(0, -excess));
    VirtualRegister sign = e.binary(G_AND, aligned, signBit(e, type));
    e.finish(instruction, e.binary(G_OR, magnitude(e, instruction.register(1)), sign));
  }

  static VirtualRegister magnitude(Emitter e, VirtualRegister value) {
    return e.binary(G_AND, value, e.onesBelow(value.type(), laneBits(value) - 1));
  }

  static VirtualRegister signBit(Emitter e, Type type) {
    return e.onesFrom(type, laneBits(type) - 1);
  }

  /** A multiplication quiets a signalling NaN, and keeps every number. */
  static void canonicalize(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    VirtualRegister one = constant(e, type, FloatFormat.of(type).powerOfTwo(0));
    e.finish(instruction, e.binary(G_FMUL, instruction.register(1), one));
  }

  /** Lane by lane, since a vector unit may flush a denormal product that the sum needs. */
  static void multiplyThenAdd(Emitter e, Instruction instruction) {
    if (instruction.type(0).isVector()) {
      LaneWise.scalarize(e, instruction);
      return;
    }
    VirtualRegister product = e.binary(G_FMUL, instruction.register(1), instruction.register(2));
    e.finish(instruction, e.binary(G_FADD, product, instruction.register(3)));
  }

  static void sineAndCosine(Emitter e, Instruction instruction) {
    VirtualRegister angle = e.stable(instruction, 2);
    e.finish(instruction, e.unary(G_FSIN, angle), e.unary(G_FCOS, angle));
  }

  /** The fraction of an integer or an infinity is a zero of its sign. */
  static void fractionAndInteger(Emitter e, Instruction instruction) {
    VirtualRegister value = e.stable(instruction, 2);
    VirtualRegister integer = e.unary(G_INTRINSIC_TRUNC, value);
    VirtualRegister fraction =
        e.select(
            e.compare(FloatPredicate.OEQ, value, integer),
            e.constant(value.type(), 0),
            e.binary(G_FSUB, value, integer));
    e.finish(instruction, e.binary(G_FCOPYSIGN, fraction, value), integer);
  }
}
