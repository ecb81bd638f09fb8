package dev.miracle.selector.emit;

import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** One target's stages after instruction selection, in order. Implementations keep no state. */
public interface CodeGenerator {
  /** Replaces the virtual registers and phis of selected MIR, spilling where needed. */
  void allocateRegisters(MachineFunction function);

  /** Adds the frame, expands pseudos and settles branches, which leaves only real instructions. */
  void layOutFrame(MachineFunction function);

  MachineCode encode(MachineFunction function);

  /** Text that assembles to the same code as {@link #object} holds. */
  String assembly(List<MachineFunction> functions);

  /** One relocatable ELF object, with a global symbol for each function. */
  byte[] object(List<MachineFunction> functions);
}
