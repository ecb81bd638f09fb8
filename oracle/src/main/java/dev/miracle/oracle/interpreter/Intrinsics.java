package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Map;

/**
 * The intrinsics and hints that only stop the program or do nothing, as the opcode that does so.
 */
final class Intrinsics {
  private static final Map<String, GenericOpcode> OPCODES =
      Map.of(
          "llvm.trap", GenericOpcode.G_TRAP,
          "llvm.debugtrap", GenericOpcode.G_TRAP,
          "llvm.ubsantrap", GenericOpcode.G_TRAP,
          "llvm.donothing", GenericOpcode.G_FENCE,
          "llvm.sideeffect", GenericOpcode.G_FENCE,
          "llvm.prefetch", GenericOpcode.G_FENCE);

  private Intrinsics() {}

  /** The opcode whose meaning {@code instruction} has. */
  static GenericOpcode resolve(Instruction instruction, GenericOpcode opcode) {
    if (opcode == GenericOpcode.G_PREFETCH || opcode == GenericOpcode.G_AARCH64_PREFETCH) {
      return GenericOpcode.G_FENCE;
    }
    int first = instruction.defCount();
    if (opcode.form() != Form.UNCHECKED
        || first == instruction.explicitCount()
        || !(instruction.operand(first) instanceof Intrinsic intrinsic)) {
      return opcode;
    }
    GenericOpcode same = OPCODES.get(intrinsic.name());
    if (same == null || first > 0) {
      throw new UnsupportedException("the intrinsic " + intrinsic.name());
    }
    return same;
  }
}
