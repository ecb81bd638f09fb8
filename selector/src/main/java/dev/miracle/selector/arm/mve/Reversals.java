package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.arm.isa.Registers.MQPR;

import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** The uses of {@code VREV}: MVE's only shuffle, and what a big-endian cast comes to. */
record Reversals(InstructionSet instructions, Builder builder) {
  /** The bits of each run of lanes that a shuffle reverses, or 0 if it does anything else. */
  static int runOf(Instruction shuffle) {
    List<Integer> mask = ((ShuffleMask) shuffle.operand(3)).lanes();
    int laneBits = laneBits(shuffle, 0);
    // The lanes of a predicate have no VREV.
    for (int run = 2; laneBits >= Byte.SIZE && run * laneBits <= Long.SIZE; run *= 2) {
      boolean reverses = true;
      for (int i = 0; i < mask.size(); i++) {
        reverses &= mask.get(i) == ShuffleMask.UNDEFINED || mask.get(i) == (i ^ (run - 1));
      }
      if (reverses) {
        return run * laneBits;
      }
    }
    return 0;
  }

  void selectShuffle(Instruction shuffle) {
    builder.copy(
        shuffle.register(0), reversed(shuffle.register(1), runOf(shuffle), laneBits(shuffle, 0)));
  }

  /**
   * A cast acts as a store and a load would, which turns the narrow lanes in each wide one round.
   */
  void reorderBigEndianCast(Instruction cast) {
    int from = laneBits(cast, 1);
    int to = laneBits(cast, 0);
    if (from != to) {
      cast.setOperand(1, reversed(cast.register(1), Math.max(from, to), Math.min(from, to)));
    }
  }

  private VirtualRegister reversed(VirtualRegister value, int runBits, int laneBits) {
    VirtualRegister source = builder.function().newRegister(MQPR);
    VirtualRegister result = builder.function().newRegister(MQPR);
    builder.copy(source, value);
    builder.insert(instructions.get("MVE_VREV" + runBits + "_" + laneBits).with(result, source));
    return result;
  }

  private static int laneBits(Instruction instruction, int operand) {
    return instruction.type(operand).element().bits();
  }
}
