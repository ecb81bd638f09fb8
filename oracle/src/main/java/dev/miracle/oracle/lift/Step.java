package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One generic instruction while it is lifted: its operands' values, and where its results go. */
final class Step {
  /** The release from which IR has each flag. Dropping a flag only makes the IR more defined. */
  private static final Map<Flag, Integer> FLAGS =
      new EnumMap<>(
          Map.of(
              Flag.NUW, 0,
              Flag.NSW, 0,
              Flag.EXACT, 0,
              Flag.DISJOINT, 18,
              Flag.NNEG, 18,
              Flag.SAMESIGN, 20));

  final Ir ir;
  final Instruction instruction;
  private final @Nullable Value[] values;

  Step(Ir ir, Instruction instruction, @Nullable Value[] values) {
    this.ir = ir;
    this.instruction = instruction;
    this.values = values;
  }

  /** The value of use {@code index}, counted from the first operand that is no def. */
  Value use(int index) {
    if (instruction.operand(instruction.defCount() + index) instanceof VirtualRegister register) {
      Value value = values[register.id()];
      if (value != null) {
        return value;
      }
    }
    throw unsupported("with this operand");
  }

  long immediate(int useIndex) {
    return instruction.immediate(instruction.defCount() + useIndex);
  }

  /** The lane width of the first result. */
  int width() {
    return instruction.type(0).element().bits();
  }

  /** Sets a result, resized with zeros. */
  void define(int index, Value value) {
    if (!(instruction.operand(index) instanceof VirtualRegister register)) {
      throw unsupported("with this result");
    }
    int width = register.type().isVector() ? register.type().element().bits() : register.bits();
    values[register.id()] = ir.resize("zext", value, width);
  }

  /** Sets a boolean result, which is 1 in a scalar and all ones in a vector lane. */
  void defineBoolean(int index, Value truth) {
    int width = instruction.type(index).element().bits();
    define(index, truth.type().isVector() ? ir.resize("sext", truth, width) : truth);
  }

  Value condition(int useIndex) {
    return ir.resize("zext", use(useIndex), 1);
  }

  /** {@code operation}, followed by the instruction's poison flags. */
  String flagged(String operation) {
    int flags = instruction.flags() & ((GenericOpcode) instruction.opcode()).poisonFlags();
    StringBuilder text = new StringBuilder(operation);
    FLAGS.forEach(
        (flag, release) -> {
          if ((flags & flag.mask()) != 0 && ir.isAtLeast(release)) {
            text.append(' ').append(flag.spelling());
          }
        });
    return text.toString();
  }

  UnsupportedException unsupported(String circumstance) {
    return new UnsupportedException(
        instruction.opcode().name() + " cannot be lifted to IR " + circumstance);
  }
}
