package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What stands for each register. One of an illegal type has no definition in the output, only the
 * parts that {@link RegisterTypes} describes, so no artifact is ever left to be cleaned up.
 */
final class Values {
  /** The bits of {@code source} from {@code offset} on. */
  record Slice(VirtualRegister source, int offset) {}

  /** A register's low {@code bits}, extended. */
  record Extension(GenericOpcode kind, int bits, VirtualRegister result) {}

  /** A vector in other registers than its own. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared; a list would cost a copy a use.
  record Layout(Block block, VirtualRegister[] registers) {}

  /** What is known of one register. Every register named here is available wherever it is. */
  static final class Entry {
    @Nullable VirtualRegister replacement;
    VirtualRegister @Nullable [] parts;

    /** The scalars of a vector that is in no registers. */
    VirtualRegister @Nullable [] lanes;

    /** The same value in one register of a transfer-only type. */
    @Nullable VirtualRegister whole;

    /** The operands of the merge that made it. */
    VirtualRegister @Nullable [] pieces;

    @Nullable Slice origin;

    /** The exceptions: each is available only in the block of its definition. */
    @Nullable Extension lastExtension;

    @Nullable Layout lastLayout;
  }

  private final MachineFunction function;
  private final RegisterTypes types;
  private @Nullable Entry[] entries;

  Values(MachineFunction function, RegisterTypes types) {
    this.function = function;
    this.types = types;
    entries = new Entry[4 * function.registerCount()];
  }

  Entry entry(VirtualRegister register) {
    if (register.id() >= entries.length) {
      entries = Arrays.copyOf(entries, 2 * function.registerCount());
    }
    Entry entry = entries[register.id()];
    if (entry == null) {
      entry = new Entry();
      entries[register.id()] = entry;
    }
    return entry;
  }

  VirtualRegister resolve(VirtualRegister register) {
    Entry entry = register.id() < entries.length ? entries[register.id()] : null;
    return entry == null || entry.replacement == null ? register : entry.replacement;
  }

  Operand resolveOperand(Operand operand) {
    if (operand instanceof SubRegister part) {
      return new SubRegister(resolve(part.register()), part.index());
    }
    return operand instanceof VirtualRegister register ? resolve(register) : operand;
  }

  /** The legal registers that hold {@code value}. The caller must not change the array. */
  VirtualRegister[] parts(VirtualRegister value) {
    if (!types.isIllegal(value.type())) {
      return new VirtualRegister[] {value};
    }
    VirtualRegister[] parts = entry(value).parts;
    if (parts == null) {
      throw new UnsupportedException("a use of " + value + " that its definition does not reach");
    }
    return parts;
  }

  /** The value of {@code type} that {@code parts} hold. */
  VirtualRegister join(Type type, VirtualRegister... parts) {
    if (types.holds(type)) {
      return parts[0];
    }
    VirtualRegister value = function.newRegister(type);
    entry(value).parts = parts;
    return value;
  }

  /** The value of a constant scalar, or of each lane of a constant splat. */
  @Nullable IntConstant constant(VirtualRegister value) {
    if (value.type().isVector()) {
      VirtualRegister[] lanes = entry(value).lanes;
      IntConstant first = lanes == null ? null : constant(lanes[0]);
      return lanes != null
              && first != null
              && Arrays.stream(lanes).allMatch(lane -> first.equals(constant(lane)))
          ? first
          : null;
    }
    VirtualRegister[] parts = parts(value);
    IntConstant low = Definitions.constant(parts[0]);
    if (low == null || parts.length == 1) {
      return low == null ? null : IntConstant.of(value.bits(), low.signed());
    }
    BigInteger sum = BigInteger.ZERO;
    for (int i = parts.length - 1; i >= 0; i--) {
      IntConstant part = Definitions.constant(parts[i]);
      if (part == null) {
        return null;
      }
      sum = sum.shiftLeft(part.bits()).or(part.bigUnsigned());
    }
    return IntConstant.of(value.bits(), sum);
  }
}
