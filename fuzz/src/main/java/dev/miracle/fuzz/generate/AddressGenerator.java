package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.*;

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

  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands ranges;

  AddressGenerator(
      FunctionDraft draft, ValuesInScope scope, OperandGenerator operands, BoundedOperands ranges) {
    this.draft = draft;
    this.scope = scope;
    this.operands = operands;
    this.ranges = ranges;
    choices = draft.choices;
  }

  static Address plus(FunctionDraft draft, Address base, long offset) {
    if (offset == 0) {
      return base;
    }
    VirtualRegister pointer =
        draft.binary(G_PTR_ADD, base.pointer(), draft.constant(draft.wordType, offset));
    return new Address(pointer, (int) Long.lowestOneBit(base.alignment() | offset));
  }

  private Address base() {
    return new Address(operands.arguments.pointer(), BASE_ALIGNMENT);
  }

  Address readOnly(int bytes) {
    return plus(draft, base(), -2L * REACH + (bytes > 16 ? 0 : 2L * choices.below(2)));
  }

  /** An address for an access of {@code bytes}. They are few, so that accesses often overlap. */
  Address any(int bytes) {
    int unit = Math.min(Integer.highestOneBit(bytes), BASE_ALIGNMENT);
    return switch (choices.below(17)) {
      case 16 -> stepped(unit);
      case 0, 1 -> base();
      case 2, 3, 4 -> promisedInBounds(unit * choices.between(1, 4));
      case 5, 6 -> plus(draft, base(), choices.between(-17, 17));
      case 7, 8, 9, 10 -> indexed(unit);
      case 11, 12 -> behind(farOffset(unit));
      case 13 -> plus(draft, indexed(1), (long) unit * choices.between(-2, 2));
      case 14 -> plus(draft, plus(draft, base(), choices.between(-64, 64)), unit);
      default -> computed(unit);
    };
  }

  /** A register plus a constant. When the sum has a second use, it invites a pre-increment. */
  Address stepped(int unit) {
    long offset = step(unit);
    int misalignment = choices.percent(75) ? 0 : 1 << choices.below(3);
    VirtualRegister pointer = plus(draft, shortOf(offset - misalignment), offset).pointer();
    if (choices.percent(60)) {
      scope.watchAlways(pointer);
    }
    return new Address(pointer, Integer.lowestOneBit(BASE_ALIGNMENT | misalignment));
  }

  /** Called after an access, this invites a post-increment. */
  void perhapsStepOn(Address address, int unit, int percent) {
    if (choices.percent(percent) && !operands.usesOnlyArguments()) {
      scope.watchAlways(plus(draft, address, step(unit)).pointer());
    }
  }

  long step(int unit) {
    if (choices.percent(30)) {
      return farOffset(unit);
    }
    long count =
        choices.percent(35)
            ? choices.between(126, 129)
            : choices.between(1, choices.flip() ? 8 : 127);
    return (choices.percent(35) ? -count : count) * unit;
  }

  VirtualRegister absolute(long address) {
    return draft.convert(draft.constant(draft.wordType, address), draft.pointerType);
  }

  private Address promisedInBounds(int offset) {
    Address address = plus(draft, base(), offset);
    if (choices.percent(20)) {
      draft.flagged(address.pointer(), draft.mix.flags(G_PTR_ADD));
    }
    return address;
  }

  /** An offset at or next to the end of some addressing mode's range. */
  long farOffset(int unit) {
    long edge =
        switch (choices.below(6)) {
          case 0 -> choices.between(-4, 4) * (long) unit;
          case 4 -> (64L << choices.below(3)) * (choices.flip() ? unit : 4);
          case 1 -> 256;
          case 2 -> 4096L * unit;
          case 3 -> 1L << choices.between(6, 24);
          default -> (long) choices.below(4096) * unit;
        };
    return (choices.percent(25) ? -edge : edge)
        + choices.between(-1, 1) * (choices.flip() ? unit : 1L);
  }

  private Address behind(long offset) {
    return new Address(plus(draft, shortOf(offset), offset).pointer(), BASE_ALIGNMENT);
  }

  /** A pointer {@code offset} bytes short of an aligned one, in a form that hides the constant. */
  Address shortOf(long offset) {
    VirtualRegister jitter =
        draft.withConstant(G_AND, operands.arguments.any(draft.wordType), BASE_ALIGNMENT);
    VirtualRegister distance = draft.binary(G_SUB, draft.constant(draft.wordType, -offset), jitter);
    return new Address(draft.binary(G_PTR_ADD, base().pointer(), distance), 1);
  }

  /** A pointer that is short of an aligned one by the value of a register. */
  VirtualRegister shortOf(VirtualRegister offset) {
    VirtualRegister distance =
        draft.binary(
            G_SUB,
            draft.constant(draft.wordType, (long) BASE_ALIGNMENT * choices.between(1, 3)),
            offset);
    return draft.binary(G_PTR_ADD, base().pointer(), distance);
  }

  /** The base plus a register, which may be extended and shifted. */
  private Address indexed(int unit) {
    int shift = choices.percent(60) ? Integer.numberOfTrailingZeros(unit) : choices.mostlySmall(5);
    Type word = draft.wordType;
    boolean signed = choices.flip();
    Type indexType = choices.percent(60) ? Type.S32 : word;
    VirtualRegister index = ranges.extendInPlace(operands.sound(indexType), signed ? 3 : 2, signed);
    Address base = base();
    if (indexType == word) {
      index = scale(index, shift);
    } else if (shift > 0 && choices.isExotic() && choices.percent(40)) {
      // Scaled before it is widened, an index loses its top bits. An addressing mode keeps them.
      VirtualRegister top = draft.withConstant(G_SHL, operands.sound(indexType), 32 - shift);
      index = widen(scale(draft.binary(G_XOR, index, top), shift), signed);
    } else {
      if (!signed && choices.flip()) {
        // Only with its top bit set does an index tell one extension from the other.
        index = draft.withConstant(G_OR, index, Integer.MIN_VALUE);
        base = shortOf(1L << 31 + shift);
      }
      index = scale(widen(index, signed), shift);
    }
    return new Address(draft.binary(G_PTR_ADD, base.pointer(), index), 1 << shift);
  }

  private VirtualRegister scale(VirtualRegister index, int shift) {
    if (shift == 0) {
      return index;
    }
    return choices.percent(80)
        ? draft.withConstant(G_SHL, index, shift)
        : draft.withConstant(G_MUL, index, 1 << shift);
  }

  private VirtualRegister widen(VirtualRegister index, boolean signed) {
    if (choices.percent(70)) {
      return draft.emit(signed ? G_SEXT : G_ZEXT, draft.wordType, index);
    }
    return ranges.defineHighBits(draft.emit(G_ANYEXT, draft.wordType, index), index.bits(), signed);
  }

  private Address computed(int unit) {
    VirtualRegister pointer = base().pointer();
    return switch (choices.below(4)) {
      case 0 -> new Address(hinted(), 1);
      case 1 -> {
        VirtualRegister sum =
            draft.withConstant(G_ADD, draft.convert(pointer, draft.wordType), unit);
        yield new Address(draft.convert(sum, draft.pointerType), unit);
      }
      case 2 -> {
        VirtualRegister mask = draft.constant(draft.wordType, -unit);
        yield new Address(draft.binary(G_PTRMASK, indexed(1).pointer(), mask), unit);
      }
      default -> {
        VirtualRegister condition = operands.soundCondition(Type.S1);
        VirtualRegister other = plus(draft, base(), unit).pointer();
        yield new Address(draft.emit(G_SELECT, draft.pointerType, condition, pointer, other), unit);
      }
    };
  }

  /** The base as an offset from null, for which a zero register must not stand. */
  VirtualRegister fromNull() {
    VirtualRegister offset = draft.convert(base().pointer(), draft.wordType);
    if (choices.flip()) {
      offset = draft.convert(draft.convert(offset, Type.S32), draft.wordType);
    }
    IntConstant zero = IntConstant.of(draft.wordType.bits(), 0);
    return draft.binary(G_PTR_ADD, draft.emit(G_CONSTANT, draft.pointerType, zero), offset);
  }

  VirtualRegister hinted() {
    Address address = plus(draft, base(), 1L << choices.below(5));
    return draft.mix.admits(G_ASSERT_ALIGN, draft.pointerType)
        ? draft.binary(G_ASSERT_ALIGN, address.pointer(), Immediate.of(address.alignment()))
        : address.pointer();
  }
}
