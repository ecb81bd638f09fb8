package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Collections;
import java.util.List;

/** Stands where a compiler would, so that the oracle can be given code written in assembly. */
public record FixedBackend(Compilation result) implements Backend {
  @Override
  public List<Compilation> compile(Target target, List<MachineFunction> functions) {
    return Collections.nCopies(functions.size(), result);
  }

  @Override
  public String version() {
    return "fixed code";
  }

  @Override
  public List<String> arguments() {
    return List.of();
  }

  @Override
  public int batchSize() {
    return 2;
  }
}
