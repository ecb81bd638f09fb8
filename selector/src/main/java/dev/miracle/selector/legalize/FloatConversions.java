package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOSI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOUI;
import static dev.miracle.selector.mir.GenericOpcode.G_FRINT;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_ROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_LLROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_LROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_SITOFP;
import static dev.miracle.selector.mir.Type.S32;

import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;

/** Lowers conversions between float formats, and to and from integers. None rounds twice. */
final class FloatConversions {
  private FloatConversions() {}

  static void extend(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    if (FloatFormat.of(instruction.type(1)) == FloatFormat.HALF && laneBits(type) > Float.SIZE) {
      FloatArithmetic.inSingles(e, instruction, 1);
    } else {
      changeFormat(e, instruction, "__extend");
    }
  }

  static void truncate(Emitter e, Instruction instruction) {
    changeFormat(e, instruction, "__trunc");
  }

  private static void changeFormat(Emitter e, Instruction instruction, String verb) {
    String routine =
        verb
            + FloatFormat.of(instruction.type(1)).mode
            + FloatFormat.of(instruction.type(0)).mode
            + "2";
    if (instruction.type(0).isVector()) {
      LaneWise.scalarize(e, instruction);
    } else if (routine.equals("__truncdfhf2") && e.types().word().bits() == Integer.SIZE) {
      // Arm's run-time ABI has its own name for this one, and takes integers.
      Calls.replace(e, instruction, "__aeabi_d2h");
    } else {
      e.finish(
          instruction,
          new Calls(e, routine).real(instruction.register(1)).returningReal(instruction.type(0)));
    }
  }

  /** A half goes through a single, which is exact for every integer that does not overflow both. */
  static void fromInteger(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    Type type = instruction.type(0);
    FloatFormat format = FloatFormat.of(type);
    VirtualRegister value = instruction.register(1);
    Type wide = nativeInteger(e, value.type(), type);
    if (laneBits(wide) > laneBits(value)) {
      e.finish(
          instruction,
          e.emit(opcode, type, e.resize(Signedness.extension(instruction), wide, value)));
    } else if (format == FloatFormat.HALF) {
      FloatArithmetic.inSingles(e, instruction, 0);
    } else if (type.isVector()) {
      LaneWise.scalarize(e, instruction);
    } else if (e.types().holds(wide)) {
      String routine =
          (opcode == G_SITOFP ? "__float" : "__floatun") + integerMode(wide) + format.mode;
      e.finish(instruction, new Calls(e, routine).integer(value).returningReal(type));
    } else {
      e.finish(
          instruction,
          WideConversions.toFloat(e, format, opcode == G_SITOFP, e.stable(instruction, 1)));
    }
  }

  static void toInteger(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    Type type = instruction.type(0);
    VirtualRegister value = instruction.register(1);
    FloatFormat format = FloatFormat.of(value.type());
    Type wide = nativeInteger(e, type, value.type());
    if (laneBits(wide) > laneBits(type)) {
      e.finish(instruction, e.emit(opcode, wide, value));
    } else if (format == FloatFormat.HALF) {
      FloatArithmetic.inSingles(e, instruction, 1);
    } else if (type.isVector()) {
      LaneWise.scalarize(e, instruction);
    } else if (e.types().holds(type)) {
      String routine =
          (opcode == G_FPTOSI ? "__fix" : "__fixuns") + format.mode + integerMode(type);
      e.finish(instruction, new Calls(e, routine).real(value).returningInteger(type));
    } else {
      e.finish(
          instruction,
          WideConversions.toInteger(e, type, opcode == G_FPTOSI, e.stable(instruction, 1)));
    }
  }

  static void toSaturatedInteger(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    Type wide = nativeInteger(e, type, instruction.type(1));
    boolean signed = Signedness.isSigned(instruction);
    if (laneBits(wide) > laneBits(type)) {
      VirtualRegister converted =
          e.emit((GenericOpcode) instruction.opcode(), wide, instruction.operand(1));
      e.finish(instruction, Saturation.clamp(e, signed, converted, laneBits(type)));
    } else if (FloatFormat.of(instruction.type(1)) == FloatFormat.HALF) {
      FloatArithmetic.inSingles(e, instruction, 1);
    } else if (type.isVector()) {
      LaneWise.scalarize(e, instruction);
    } else {
      e.finish(instruction, saturate(e, type, signed, e.stable(instruction, 1)));
    }
  }

  /** The bounds are powers of two, which every format has exactly or not at all. */
  private static VirtualRegister saturate(
      Emitter e, Type type, boolean signed, VirtualRegister value) {
    FloatFormat format = FloatFormat.of(value.type());
    int valueBits = type.bits() - (signed ? 1 : 0);
    BigInteger bound = format.powerOfTwo(valueBits);
    VirtualRegister result = e.emit(signed ? G_FPTOSI : G_FPTOUI, type, value);
    VirtualRegister tooHigh =
        e.compare(FloatPredicate.OGE, value, FloatArithmetic.constant(e, value.type(), bound));
    result = e.select(tooHigh, e.onesBelow(type, valueBits), result);
    VirtualRegister lowest =
        FloatArithmetic.constant(e, value.type(), signed ? format.negated(bound) : BigInteger.ZERO);
    result =
        e.select(e.compare(FloatPredicate.ULE, value, lowest), e.onesFrom(type, valueBits), result);
    return signed
        ? e.select(FloatComparisons.isNaN(e, value), e.constant(type, 0), result)
        : result;
  }

  static void roundToInteger(Emitter e, Instruction instruction) {
    boolean awayFromZero = instruction.opcode() == G_LROUND || instruction.opcode() == G_LLROUND;
    VirtualRegister rounded =
        e.unary(awayFromZero ? G_INTRINSIC_ROUND : G_FRINT, instruction.register(1));
    e.finish(instruction, e.emit(G_FPTOSI, instruction.type(0), rounded));
  }

  /** Scalars convert in whole registers, and vectors in lanes as wide as the floats. */
  private static Type nativeInteger(Emitter e, Type integer, Type real) {
    return integer.isVector() ? real : e.types().container(integer.bits());
  }

  private static String integerMode(Type type) {
    return type == S32 ? "si" : "di";
  }
}
