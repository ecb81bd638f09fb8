package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.UnsupportedException;

/** Traps and hints, which older releases write as intrinsics. Any other is refused by its name. */
final class IntrinsicCalls {
  private IntrinsicCalls() {}

  /** Replaces a generic {@code instruction} if it calls an intrinsic, and says whether it does. */
  static boolean lower(Emitter e, Instruction instruction) {
    int first = instruction.defCount();
    if (((GenericOpcode) instruction.opcode()).form() != Form.UNCHECKED
        || first == instruction.explicitCount()
        || !(instruction.operand(first) instanceof Intrinsic intrinsic)) {
      return false;
    }
    if (first > 0) {
      throw refusal(intrinsic);
    }
    switch (intrinsic.name()) {
      case "llvm.trap" -> e.legalize(Instruction.of(GenericOpcode.G_TRAP, 0));
      case "llvm.debugtrap" -> e.legalize(Instruction.of(GenericOpcode.G_DEBUGTRAP, 0));
      case "llvm.ubsantrap" -> {
        if (!(instruction.operand(instruction.explicitCount() - 1) instanceof Immediate kind)) {
          throw refusal(intrinsic);
        }
        e.legalize(Instruction.of(GenericOpcode.G_UBSANTRAP, 0, kind));
      }
      case "llvm.donothing", "llvm.sideeffect", "llvm.prefetch" -> {}
      default -> throw refusal(intrinsic);
    }
    return true;
  }

  private static UnsupportedException refusal(Intrinsic intrinsic) {
    return new UnsupportedException("the intrinsic " + intrinsic.name());
  }
}
