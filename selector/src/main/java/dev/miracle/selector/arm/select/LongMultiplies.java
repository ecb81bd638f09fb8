package dev.miracle.selector.arm.select;

import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.HashMap;
import java.util.Map;

/** Takes the low word of a product from the UMULL or SMULL that computes its high word. */
final class LongMultiplies {
  private final Opcode low;
  private final Opcode unsigned;
  private final Opcode signed;

  LongMultiplies(InstructionSet instructions) {
    low = instructions.get("MUL");
    unsigned = instructions.get("UMULL");
    signed = instructions.get("SMULL");
  }

  void join(Block block) {
    Map<Long, Instruction> unpaired = null;
    for (Instruction at : block) {
      if (!isHalf(at)) {
        continue;
      }
      unpaired = unpaired == null ? new HashMap<>() : unpaired;
      Instruction earlier = unpaired.put(factors(at), at);
      if (earlier != null && (earlier.opcode() == low) != (at.opcode() == low)) {
        unpaired.remove(factors(at));
        join(earlier, at);
      }
    }
  }

  /** Both halves read the same values, so the pair can stand where the earlier stood. */
  private void join(Instruction earlier, Instruction later) {
    Instruction product = earlier.opcode() == low ? earlier : later;
    Instruction pair = product == earlier ? later : earlier;
    if (pair == later) {
      pair.remove();
      earlier.block().insert(pair, earlier);
    }
    product.remove();
    pair.setOperand(0, product.operand(0));
  }

  private boolean isHalf(Instruction at) {
    Opcode opcode = at.opcode();
    if (opcode != low && opcode != unsigned && opcode != signed) {
      return false;
    }
    for (int i = 0; i < at.defCount() + 2; i++) {
      if (!(at.operand(i) instanceof VirtualRegister)) {
        return false;
      }
    }
    return Conditions.of(at) == Conditions.ALWAYS
        && at.implicitDefs().isEmpty()
        && (opcode == low || at.register(0).useCount() == 0);
  }

  private static long factors(Instruction multiply) {
    long one = multiply.register(multiply.defCount()).id();
    long other = multiply.register(multiply.defCount() + 1).id();
    return Math.min(one, other) << Integer.SIZE | Math.max(one, other);
  }
}
