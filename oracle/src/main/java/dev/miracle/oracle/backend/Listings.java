package dev.miracle.oracle.backend;

import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import java.util.Optional;

/** A backend's output for one target in forms that people read, and the commands that give it. */
public interface Listings {
  /** For each function, the instructions that it compiles to; none if the backend cannot say. */
  List<List<ListedInstruction>> instructions(List<MachineFunction> functions);

  /** Of the object, because assembly text can hide what was encoded. */
  Optional<String> disassembly(MachineFunction function);

  /**
   * The command that compiles the function from standard input, and names no output. Empty if only
   * Miracle can run this backend.
   */
  Optional<List<String>> command(MachineFunction function);

  /** A line for a shell that prints the assembly of the function, which is in {@code file}. */
  String assemblyCommand(MachineFunction function, String file);

  /** The comments that make the function's file a lit test, which fails until the bug is fixed. */
  List<String> litHeader(MachineFunction function, boolean isMiscompiled);
}
