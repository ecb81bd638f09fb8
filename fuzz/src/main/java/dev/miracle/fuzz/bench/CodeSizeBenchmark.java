package dev.miracle.fuzz.bench;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** Bytes of code, over the functions that both compilers compile. */
public final class CodeSizeBenchmark {
  private CodeSizeBenchmark() {}

  public static BaselineRatio measure(List<Case> cases, Target target, Backend ours, Backend llc) {
    List<MachineFunction> functions = cases.stream().map(Case::function).toList();
    List<Compilation> our = ours.compile(target, MirProgram.all(functions));
    List<Compilation> their = llc.compile(target, MirProgram.all(functions));
    long ourBytes = 0;
    long theirBytes = 0;
    int both = 0;
    for (int i = 0; i < functions.size(); i++) {
      if (our.get(i) instanceof Compilation.Code left
          && their.get(i) instanceof Compilation.Code right) {
        ourBytes += left.code().bytes().length;
        theirBytes += right.code().bytes().length;
        both++;
      }
    }
    if (both == 0) {
      throw new BenchmarkException("there is no function that both compilers compile");
    }
    return new BaselineRatio(
        "bytes of code in " + both + " of " + functions.size() + " functions",
        "built-in",
        (double) ourBytes,
        "llc",
        (double) theirBytes);
  }
}
