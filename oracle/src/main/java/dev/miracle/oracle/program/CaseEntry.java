package dev.miracle.oracle.program;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import org.jspecify.annotations.Nullable;

/** One function of a case file, or what stands in the way of reading it. */
public sealed interface CaseEntry {
  /** The function's name; empty where a fault belongs to no function. */
  String name();

  /** The line where the function starts; 0 where there is none. */
  int line();

  /** The arguments of llc under which a function of IR or C is meant; empty for MIR. */
  String config();

  /** A function exactly as the file has it, with the inputs stated for it. */
  record Ready(int line, Case asWritten) implements CaseEntry {
    @Override
    public String name() {
      return asWritten.program().name();
    }

    @Override
    public String config() {
      return asWritten.program() instanceof IrProgram ir
          ? IrConfiguration.describe(asWritten.target(), ir.source().flags())
          : "";
    }

    /** The case for a backend or the interpreter: its returns name its results. */
    public Case completed() {
      return asWritten.program() instanceof MirProgram mir
          ? asWritten.withFunction(ReturnCompleter.complete(mir.function()))
          : asWritten;
    }
  }

  record Malformed(String name, int line, InputException error, String config)
      implements CaseEntry {
    public Malformed(String name, int line, InputException error) {
      this(name, line, error, "");
    }
  }

  /** A function that cannot be run. Its {@code outline} is fit only for the verifier. */
  record Unsupported(
      String name, int line, String reason, @Nullable MachineFunction outline, String config)
      implements CaseEntry {
    public Unsupported(String name, int line, String reason, @Nullable MachineFunction outline) {
      this(name, line, reason, outline, "");
    }
  }
}
