package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes promises such as {@code nsw} back out of what a pass made. */
final class PoisonFlags {
  private PoisonFlags() {}

  /** A copy whose registers all have names, by which they can be followed through the passes. */
  static Program named(Program program) {
    if (!(program instanceof MirProgram mir)) {
      return program;
    }
    MachineFunction copy = mir.function().copy();
    for (int id = 0; id < copy.registerCount(); id++) {
      copy.register(id).setName("v" + id);
    }
    return new MirProgram(copy);
  }

  static MachineFunction withoutAny(MachineFunction function) {
    MachineFunction copy = function.copy();
    FunctionViews.instructions(copy).forEach(at -> at.setFlags(at.flags() & ~poisonFlags(at)));
    return copy;
  }

  /** Keeps only the flags that {@code before} had on the same operation. Empty if that is all. */
  static Optional<MachineFunction> withoutAdded(MachineFunction before, MachineFunction after) {
    Map<String, Integer> had = new HashMap<>();
    FunctionViews.instructions(before).forEach(at -> had.put(operation(at), poisonFlags(at)));
    MachineFunction copy = after.copy();
    boolean changed = false;
    for (Instruction at : FunctionViews.instructions(copy)) {
      int added = poisonFlags(at) & ~had.getOrDefault(operation(at), 0);
      at.setFlags(at.flags() & ~added);
      changed |= added != 0;
    }
    return changed ? Optional.of(copy) : Optional.empty();
  }

  private static int poisonFlags(Instruction instruction) {
    return instruction.opcode() instanceof GenericOpcode generic
        ? instruction.flags() & generic.poisonFlags()
        : 0;
  }

  /** A flag that stays while its operands or their width change promises something new. */
  private static String operation(Instruction instruction) {
    List<VirtualRegister> uses = FunctionViews.uses(instruction);
    return instruction.opcode().name()
        + FunctionViews.defs(instruction)
        + uses
        + uses.stream().map(VirtualRegister::type).toList();
  }
}
