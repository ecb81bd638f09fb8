package dev.miracle.oracle.program;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import org.jspecify.annotations.Nullable;

/** One function of a case file, or what stands in the way of reading it. */
public sealed interface CaseEntry {
  /** The function's name; empty where a fault belongs to no function. */
  String name();

  /** The line of the function's {@code name:}; 0 where there is none. */
  int line();

  /** A function exactly as the file has it, with the inputs stated for it. */
  record Ready(int line, Case asWritten) implements CaseEntry {
    @Override
    public String name() {
      return asWritten.function().name();
    }

    /** The case for a backend or the interpreter: its returns name its results. */
    public Case completed() {
      return asWritten.withFunction(ReturnCompleter.complete(asWritten.function()));
    }
  }

  record Malformed(String name, int line, InputException error) implements CaseEntry {}

  /** A function that cannot be run. Its {@code outline} is fit only for the verifier. */
  record Unsupported(String name, int line, String reason, @Nullable MachineFunction outline)
      implements CaseEntry {}
}
