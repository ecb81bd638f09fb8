package dev.miracle.fuzz.bench;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** Bytes of code, over the functions that both compilers compile. */
public final class CodeSize {
  private CodeSize() {}

  public static Figure measure(List<Case> cases, Platform platform, Backend ours, Backend llc) {
    List<MachineFunction> functions = cases.stream().map(Case::function).toList();
    List<Compilation> our = ours.compile(platform, functions);
    List<Compilation> their = llc.compile(platform, functions);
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
    return new Figure(
        "bytes of code in " + both + " of " + functions.size() + " functions",
        "built-in",
        (double) ourBytes,
        "llc",
        (double) theirBytes);
  }
}
