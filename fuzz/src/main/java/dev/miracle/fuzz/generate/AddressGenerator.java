package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/**
 * Addresses in every form that instruction sets fold, all close to the pointer argument.
 *
 * <p>Accesses start less than {@link #REACH} bytes from it. Below those lies memory that nothing
 * writes, and above them the memory for results.
 */
final class AddressGenerator {
  /** A pointer, and a power of two that divides it. */
  record Address(VirtualRegister pointer, int alignment) {}

  static final int REACH = 128;
  static final int BASE_ALIGNMENT = 16;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;

  AddressGenerator(
      FunctionWriter writer,
      ValuesInScope scope,
      OperandGenerator operands,
      BoundedOperands bounded) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    this.bounded = bounded;
    choices = writer.choices;
  }

  static Address plus(FunctionWriter writer, Address base, long offset) {
    if (offset == 0) {
      return base;
    }
    VirtualRegister pointer =
        writer.binary(G_PTR_ADD, base.pointer(), writer.constant(writer.wordType, offset));
    return new Address(pointer, (int) Long.lowestOneBit(base.alignment() | offset));
  }

  private Address base() {
    return new Address(operands.arguments.pointer(), BASE_ALIGNMENT);
  }

  Address readOnly(int bytes) {
    return plus(writer, base(), -2L * REACH + (bytes > 16 ? 0 : 2L * choices.below(2)));
  }

  /** An address for an access of {@code bytes}. They are few, so that accesses often overlap. */
  Address any(int bytes) {
    int unit = Math.min(Integer.highestOneBit(bytes), BASE_ALIGNMENT);
    return switch (choices.pick(Decision.ADDRESS)) {
      case ADDRESS_STEPPED -> stepped(unit);
      case ADDRESS_BASE -> base();
      case ADDRESS_IN_BOUNDS -> promisedInBounds(unit * choices.between(1, 4));
      case ADDRESS_SMALL_OFFSET -> plus(writer, base(), choices.between(-17, 17));
      case ADDRESS_INDEXED -> indexed(unit);
      case ADDRESS_FAR_OFFSET -> behind(farOffset(unit));
      case ADDRESS_INDEX_AND_OFFSET ->
          plus(writer, indexed(1), (long) unit * choices.between(-2, 2));
      case ADDRESS_TWO_OFFSETS ->
          plus(writer, plus(writer, base(), choices.between(-64, 64)), unit);
      default -> computed(unit);
    };
  }

  /** A register plus a constant. When the sum has a second use, it invites a pre-increment. */
  Address stepped(int unit) {
    long offset = step(unit);
    int misalignment = choices.chance(STEPPED_ADDRESS_ALIGNED) ? 0 : 1 << choices.below(3);
    VirtualRegister pointer = plus(writer, shortOf(offset - misalignment), offset).pointer();
    if (choices.chance(STEPPED_ADDRESS_SHOWN)) {
      scope.watchAlways(pointer);
    }
    return new Address(pointer, Integer.lowestOneBit(BASE_ALIGNMENT | misalignment));
  }

  /** Called after an access, this invites a post-increment. */
  void perhapsIncrement(Address address, int unit, Chance chance) {
    if (choices.chance(chance) && !operands.usesOnlyArguments()) {
      scope.watchAlways(plus(writer, address, step(unit)).pointer());
    }
  }

  long step(int unit) {
    if (choices.chance(FAR_STEP)) {
      return farOffset(unit);
    }
    long count =
        choices.chance(STEP_AT_END_OF_RANGE)
            ? choices.between(126, 129)
            : choices.between(1, choices.flip(SHORT_STEP) ? 8 : 127);
    return (choices.chance(NEGATIVE_STEP) ? -count : count) * unit;
  }

  VirtualRegister absolute(long address) {
    return writer.convert(writer.constant(writer.wordType, address), writer.pointerType);
  }

  private Address promisedInBounds(int offset) {
    Address address = plus(writer, base(), offset);
    if (choices.chance(ADDRESS_WITH_FLAGS)) {
      writer.flagged(address.pointer(), writer.profile.flags(G_PTR_ADD));
    }
    return address;
  }

  /** An offset at or next to the end of some addressing mode's range. */
  long farOffset(int unit) {
    long edge =
        switch (choices.pick(Decision.FAR_OFFSET)) {
          case OFFSET_FEW_UNITS -> choices.between(-4, 4) * (long) unit;
          case OFFSET_SCALED_LIMIT -> (64L << choices.below(3)) * (choices.flip() ? unit : 4);
          case OFFSET_NINE_BIT_LIMIT -> 256;
          case OFFSET_TWELVE_BIT_LIMIT -> 4096L * unit;
          case OFFSET_POWER_OF_TWO -> 1L << choices.between(6, 24);
          default -> (long) choices.below(4096) * unit;
        };
    return (choices.chance(NEGATIVE_FAR_OFFSET) ? -edge : edge)
        + choices.between(-1, 1) * (choices.flip() ? unit : 1L);
  }

  private Address behind(long offset) {
    return new Address(plus(writer, shortOf(offset), offset).pointer(), BASE_ALIGNMENT);
  }

  /** A pointer {@code offset} bytes short of an aligned one, in a form that hides the constant. */
  Address shortOf(long offset) {
    VirtualRegister jitter =
        writer.withConstant(G_AND, operands.arguments.any(writer.wordType), BASE_ALIGNMENT);
    VirtualRegister distance =
        writer.binary(G_SUB, writer.constant(writer.wordType, -offset), jitter);
    return new Address(writer.binary(G_PTR_ADD, base().pointer(), distance), 1);
  }

  /** A pointer that is short of an aligned one by the value of a register. */
  VirtualRegister shortOf(VirtualRegister offset) {
    VirtualRegister distance =
        writer.binary(
            G_SUB,
            writer.constant(writer.wordType, (long) BASE_ALIGNMENT * choices.between(1, 3)),
            offset);
    return writer.binary(G_PTR_ADD, base().pointer(), distance);
  }

  /** The base plus a register, which may be extended and shifted. */
  private Address indexed(int unit) {
    int shift =
        choices.chance(INDEX_SCALED_BY_ACCESS_SIZE)
            ? Integer.numberOfTrailingZeros(unit)
            : choices.mostlySmall(5);
    Type word = writer.wordType;
    boolean signed = choices.flip();
    Type indexType = choices.chance(INDEX_OF_32_BITS) ? Type.S32 : word;
    VirtualRegister index = bounded.extendInPlace(operands.safe(indexType), signed ? 3 : 2, signed);
    Address base = base();
    if (indexType == word) {
      index = scale(index, shift);
    } else if (shift > 0 && choices.isExotic() && choices.chance(EXOTIC_INDEX_SCALED_FIRST)) {
      // Scaled before it is widened, an index loses its top bits. An addressing mode keeps them.
      VirtualRegister top = writer.withConstant(G_SHL, operands.safe(indexType), 32 - shift);
      index = widen(scale(writer.binary(G_XOR, index, top), shift), signed);
    } else {
      if (!signed && choices.flip(UNSIGNED_INDEX_HAS_TOP_BIT)) {
        // Only with its top bit set does an index tell one extension from the other.
        index = writer.withConstant(G_OR, index, Integer.MIN_VALUE);
        base = shortOf(1L << 31 + shift);
      }
      index = scale(widen(index, signed), shift);
    }
    return new Address(writer.binary(G_PTR_ADD, base.pointer(), index), 1 << shift);
  }

  private VirtualRegister scale(VirtualRegister index, int shift) {
    if (shift == 0) {
      return index;
    }
    return choices.chance(INDEX_SCALED_BY_SHIFT)
        ? writer.withConstant(G_SHL, index, shift)
        : writer.withConstant(G_MUL, index, 1 << shift);
  }

  private VirtualRegister widen(VirtualRegister index, boolean signed) {
    if (choices.chance(INDEX_EXTENDED_DIRECTLY)) {
      return writer.emit(signed ? G_SEXT : G_ZEXT, writer.wordType, index);
    }
    return bounded.defineHighBits(
        writer.emit(G_ANYEXT, writer.wordType, index), index.bits(), signed);
  }

  private Address computed(int unit) {
    VirtualRegister pointer = base().pointer();
    return switch (choices.pick(Decision.COMPUTED_ADDRESS)) {
      case POINTER_HINTED -> new Address(hinted(), 1);
      case POINTER_THROUGH_INTEGER -> {
        VirtualRegister sum =
            writer.withConstant(G_ADD, writer.convert(pointer, writer.wordType), unit);
        yield new Address(writer.convert(sum, writer.pointerType), unit);
      }
      case POINTER_MASKED -> {
        VirtualRegister mask = writer.constant(writer.wordType, -unit);
        yield new Address(writer.binary(G_PTRMASK, indexed(1).pointer(), mask), unit);
      }
      default -> {
        VirtualRegister condition = operands.safeCondition(Type.S1);
        VirtualRegister other = plus(writer, base(), unit).pointer();
        yield new Address(
            writer.emit(G_SELECT, writer.pointerType, condition, pointer, other), unit);
      }
    };
  }

  /** The base as an offset from null, for which a zero register must not stand. */
  VirtualRegister fromNull() {
    VirtualRegister offset = writer.convert(base().pointer(), writer.wordType);
    if (choices.flip(OFFSET_FROM_NULL_OF_32_BITS)) {
      offset = writer.convert(writer.convert(offset, Type.S32), writer.wordType);
    }
    IntConstant zero = IntConstant.of(writer.wordType.bits(), 0);
    return writer.binary(G_PTR_ADD, writer.emit(G_CONSTANT, writer.pointerType, zero), offset);
  }

  VirtualRegister hinted() {
    Address address = plus(writer, base(), 1L << choices.below(5));
    return writer.profile.admits(G_ASSERT_ALIGN, writer.pointerType)
        ? writer.binary(G_ASSERT_ALIGN, address.pointer(), Immediate.of(address.alignment()))
        : address.pointer();
  }
}
