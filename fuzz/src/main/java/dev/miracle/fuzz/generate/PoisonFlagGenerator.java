package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Instructions with poison flags, and hints, on operands that keep what they promise. */
final class PoisonFlagGenerator {
  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final BoundedOperands ranges;

  PoisonFlagGenerator(FunctionDraft draft, OperandGenerator operands, BoundedOperands ranges) {
    this.draft = draft;
    this.operands = operands;
    this.ranges = ranges;
    choices = draft.choices;
  }

  /** Null, with nothing emitted, where no way is known to keep the opcode's flags. */
  @Nullable VirtualRegister keeping(GenericOpcode opcode, Type type, int flags) {
    int bits = widthOf(type);
    int split = operands.constants.position(bits);
    return switch (opcode) {
      case G_ADD ->
          draft.binary(
              opcode, ranges.fitting(type, bits - 1, flags), ranges.fitting(type, bits - 1, flags));
      case G_SUB -> difference(type, flags);
      case G_MUL ->
          draft.binary(
              opcode,
              ranges.fitting(type, bits - split, flags),
              ranges.fitting(type, split, flags));
      case G_OR ->
          draft.binary(
              opcode, ranges.multipleOfPower(type, split), ranges.narrow(type, split, false));
      case G_SHL -> draft.withConstant(opcode, ranges.fitting(type, bits - split, flags), split);
      case G_LSHR, G_ASHR -> draft.withConstant(opcode, ranges.multipleOfPower(type, split), split);
      case G_SDIV, G_UDIV -> exactQuotient(opcode, type);
      case G_ZEXT -> {
        Type source = draft.mix.palette.narrowerThan(type);
        yield draft.emit(opcode, type, ranges.narrow(source, widthOf(source) - 1, false));
      }
      case G_TRUNC ->
          draft.emit(opcode, type, ranges.fitting(draft.mix.palette.widerThan(type), bits, flags));
      case G_ICMP ->
          draft.emit(
              opcode, withWidth(type, 1), operands.predicate(), positive(type), positive(type));
      default -> null;
    };
  }

  private VirtualRegister positive(Type type) {
    return ranges.narrow(type, widthOf(type) - 1, false);
  }

  private VirtualRegister difference(Type type, int flags) {
    VirtualRegister left = ranges.fitting(type, widthOf(type) - 1, flags);
    VirtualRegister right = ranges.fitting(type, widthOf(type) - 1, flags);
    boolean unsigned = (flags & Flag.NUW.mask()) != 0;
    return draft.binary(G_SUB, unsigned ? draft.binary(G_OR, left, right) : left, right);
  }

  private VirtualRegister exactQuotient(GenericOpcode opcode, Type type) {
    int divisorBits = choices.between(1, Math.min(widthOf(type) - 1, 12));
    int divisor = choices.between(1, (1 << divisorBits) - 1);
    boolean signed = opcode == G_SDIV;
    VirtualRegister factor = soundNarrow(type, widthOf(type) - divisorBits, signed);
    VirtualRegister dividend = draft.withConstant(G_MUL, factor, divisor);
    return draft.withConstant(opcode, dividend, signed && choices.flip() ? -divisor : divisor);
  }

  /** A hint on a scalar of two or more bits. */
  VirtualRegister hint(GenericOpcode opcode, Type type) {
    int bits = operands.constants.fieldWidth(widthOf(type) - 1);
    VirtualRegister value = soundNarrow(type, bits, opcode == G_ASSERT_SEXT);
    return draft.binary(opcode, value, Immediate.of(bits));
  }

  private VirtualRegister soundNarrow(Type type, int bits, boolean signed) {
    VirtualRegister value = ranges.narrow(type, bits, signed);
    return draft.isDoubtful(value)
        ? ranges.extendInPlace(operands.soundInPlaceOf(value), bits, signed)
        : value;
  }

  /** A fixed-point operation that neither rounds nor, unless it saturates, overflows. */
  VirtualRegister fixedPoint(GenericOpcode opcode, Type type) {
    boolean signed = opcode.name().startsWith("G_S");
    boolean saturates = opcode.name().endsWith("SAT");
    int bits = widthOf(type);
    int scale = operands.constants.position(bits);
    boolean rounds = draft.mix.dares(50);
    VirtualRegister left;
    VirtualRegister right;
    if (opcode.name().contains("MUL")) {
      left = rounds ? operands.any(type) : ranges.multipleOfPower(type, scale);
      right = saturates ? operands.second(type) : ranges.narrow(type, scale, signed);
    } else {
      left = saturates ? operands.any(type) : ranges.narrow(type, bits - scale - 1, signed);
      right = rounds ? ranges.divisor(type, signed) : draft.mask(type, choices.below(scale + 1), 1);
    }
    VirtualRegister result = draft.emit(opcode, type, left, right, Immediate.of(scale));
    return rounds ? draft.doubt(result) : result;
  }
}
