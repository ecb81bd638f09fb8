package dev.miracle.selector.combine;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Remembers recent pure instructions of a block, so that an equal one becomes a copy. */
final class AvailableValues {
  private static final int IMPURE =
      Trait.maskOf(Trait.LOADS, Trait.STORES, Trait.SIDE_EFFECTS, Trait.TERMINATOR, Trait.CALL);

  /** A collision forgets the older entry, which also keeps reused values from living for long. */
  private final @Nullable Instruction[] recent = new Instruction[256];

  void reuseOrOffer(Instruction instruction) {
    if (!isPure(instruction)) {
      return;
    }
    int slot = hash(instruction) >>> 24;
    Instruction earlier = recent[slot];
    if (earlier != null && earlier.isInBlock() && isSame(earlier, instruction)) {
      new Builder(instruction.block())
          .before(instruction)
          .copy(instruction.register(0), earlier.operand(0));
      instruction.remove();
    } else {
      recent[slot] = instruction;
    }
  }

  private static boolean isPure(Instruction instruction) {
    return instruction.opcode() instanceof GenericOpcode opcode
        && opcode.is(Trait.GENERIC)
        && (opcode.traits() & IMPURE) == 0
        && opcode != GenericOpcode.G_PHI
        && instruction.defCount() == 1;
  }

  private static int hash(Instruction instruction) {
    int hash = ((GenericOpcode) instruction.opcode()).ordinal() * 31 + instruction.type(0).bits();
    for (int i = 1; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      // Identity hashes would make the compiler's output differ from run to run.
      int part = operand instanceof VirtualRegister register ? register.id() : 0;
      hash = hash * 31 + (operand instanceof IntConstant ? operand.hashCode() : part);
    }
    return hash * 0x9E3779B9;
  }

  private static boolean isSame(Instruction earlier, Instruction later) {
    if (earlier.opcode() != later.opcode()
        || earlier.block() != later.block()
        || earlier.type(0) != later.type(0)
        || earlier.operandCount() != later.operandCount()
        // A promise that only the earlier one makes would turn the later one into poison.
        || (earlier.flags() & ~later.flags()) != 0) {
      return false;
    }
    for (int i = 1; i < earlier.operandCount(); i++) {
      if (!earlier.operand(i).equals(later.operand(i))) {
        return false;
      }
    }
    return true;
  }
}
