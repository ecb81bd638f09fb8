package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;
import java.util.List;
import java.util.Optional;

/** A backend's output for one target in forms that people read, and the commands that give it. */
public interface Listings {
  /** For each function, the instructions that it compiles to; none if the backend cannot say. */
  List<List<ListedInstruction>> instructions(List<Program> programs);

  /** Of the object, because assembly text can hide what was encoded. */
  Optional<String> disassembly(Program program);

  /**
   * The command that compiles the function from standard input, and names no output. Empty if only
   * Miracle can run this backend.
   */
  Optional<List<String>> command(Program program);

  /** A line for a shell that prints the assembly of the function, which is in {@code file}. */
  String assemblyCommand(Program program, String file);

  /**
   * @param isExact whether to run the compiler as Miracle does: through pipes, and with the flags
   *     that let many functions share a run. That seldom changes the code.
   */
  StandaloneBuild standalone(Case subject, boolean isExact);

  /** The comments that make the function's file a lit test, which fails until the bug is fixed. */
  List<String> litHeader(Program program, boolean isMiscompiled);
}
