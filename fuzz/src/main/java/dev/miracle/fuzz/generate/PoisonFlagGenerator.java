package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Instructions with poison flags, and hints, on operands that keep what they promise. */
final class PoisonFlagGenerator {
  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;

  PoisonFlagGenerator(FunctionWriter writer, OperandGenerator operands, BoundedOperands bounded) {
    this.writer = writer;
    this.operands = operands;
    this.bounded = bounded;
    choices = writer.choices;
  }

  /** Null, with nothing emitted, where no way is known to keep the opcode's flags. */
  @Nullable VirtualRegister keeping(GenericOpcode opcode, Type type, int flags) {
    int bits = widthOf(type);
    int split = operands.constants.position(bits);
    return switch (opcode) {
      case G_ADD ->
          writer.binary(
              opcode,
              bounded.fitting(type, bits - 1, flags),
              bounded.fitting(type, bits - 1, flags));
      case G_SUB -> difference(type, flags);
      case G_MUL ->
          writer.binary(
              opcode,
              bounded.fitting(type, bits - split, flags),
              bounded.fitting(type, split, flags));
      case G_OR ->
          writer.binary(
              opcode, bounded.multipleOfPower(type, split), bounded.narrow(type, split, false));
      case G_SHL -> writer.withConstant(opcode, bounded.fitting(type, bits - split, flags), split);
      case G_LSHR, G_ASHR ->
          writer.withConstant(opcode, bounded.multipleOfPower(type, split), split);
      case G_SDIV, G_UDIV -> exactQuotient(opcode, type);
      case G_ZEXT -> {
        Type source = writer.profile.types.narrowerThan(type);
        yield writer.emit(opcode, type, bounded.narrow(source, widthOf(source) - 1, false));
      }
      case G_TRUNC ->
          writer.emit(
              opcode, type, bounded.fitting(writer.profile.types.widerThan(type), bits, flags));
      case G_ICMP ->
          writer.emit(
              opcode, withWidth(type, 1), operands.predicate(), positive(type), positive(type));
      default -> null;
    };
  }

  private VirtualRegister positive(Type type) {
    return bounded.narrow(type, widthOf(type) - 1, false);
  }

  private VirtualRegister difference(Type type, int flags) {
    VirtualRegister left = bounded.fitting(type, widthOf(type) - 1, flags);
    VirtualRegister right = bounded.fitting(type, widthOf(type) - 1, flags);
    boolean unsigned = (flags & Flag.NUW.mask()) != 0;
    return writer.binary(G_SUB, unsigned ? writer.binary(G_OR, left, right) : left, right);
  }

  private VirtualRegister exactQuotient(GenericOpcode opcode, Type type) {
    int divisorBits = choices.between(1, Math.min(widthOf(type) - 1, 12));
    int divisor = choices.between(1, (1 << divisorBits) - 1);
    boolean signed = opcode.has(OpcodeFact.SIGNED);
    VirtualRegister factor = safeNarrow(type, widthOf(type) - divisorBits, signed);
    VirtualRegister dividend = writer.withConstant(G_MUL, factor, divisor);
    return writer.withConstant(opcode, dividend, signed && choices.flip() ? -divisor : divisor);
  }

  /** A hint on a scalar of two or more bits. */
  VirtualRegister hint(GenericOpcode opcode, Type type) {
    int bits = operands.constants.fieldWidth(widthOf(type) - 1);
    VirtualRegister value = safeNarrow(type, bits, opcode.has(OpcodeFact.SIGNED));
    return writer.binary(opcode, value, Immediate.of(bits));
  }

  private VirtualRegister safeNarrow(Type type, int bits, boolean signed) {
    VirtualRegister value = bounded.narrow(type, bits, signed);
    return writer.isUnsafe(value)
        ? bounded.extendInPlace(operands.safeInPlaceOf(value), bits, signed)
        : value;
  }

  /** A fixed-point operation that neither rounds nor, unless it saturates, overflows. */
  VirtualRegister fixedPoint(GenericOpcode opcode, Type type) {
    boolean signed = opcode.has(OpcodeFact.SIGNED);
    boolean saturates = opcode.has(OpcodeFact.SATURATES);
    int bits = widthOf(type);
    int scale = operands.constants.position(bits);
    boolean rounds = writer.profile.skipsGuard(UNGUARDED_FIXED_POINT);
    VirtualRegister left;
    VirtualRegister right;
    if (opcode.has(OpcodeFact.MULTIPLIES)) {
      left = rounds ? operands.any(type) : bounded.multipleOfPower(type, scale);
      right = saturates ? operands.second(type) : bounded.narrow(type, scale, signed);
    } else {
      left = saturates ? operands.any(type) : bounded.narrow(type, bits - scale - 1, signed);
      right =
          rounds ? bounded.divisor(type, signed) : writer.mask(type, choices.below(scale + 1), 1);
    }
    VirtualRegister result = writer.emit(opcode, type, left, right, Immediate.of(scale));
    return rounds ? writer.markUnsafe(result) : result;
  }
}
