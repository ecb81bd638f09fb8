package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Optimizer;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The {@code opt} of an llc's release. */
record OptProgram(String name, LlcProgram llc) implements Optimizer {
  private static final Duration LEAST_LIMIT = Duration.ofSeconds(1);
  private static final Duration LIMIT_PER_BYTE = Duration.ofNanos(10_000);

  /** After so many failed runs, the programs that are left stay as they are. */
  private static final int MOST_FAILURES = 8;

  @Override
  public List<Optional<IrProgram>> optimize(List<IrProgram> programs) {
    List<List<IrProgram>> runs = new ArrayList<>();
    for (IrProgram program : programs) {
      List<IrProgram> run =
          runs.stream()
              .filter(each -> canShare(each.get(0), program))
              .findFirst()
              .orElseGet(ArrayList::new);
      if (run.isEmpty()) {
        runs.add(run);
      }
      run.add(program);
    }
    IdentityHashMap<IrProgram, IrProgram> optimized = new IdentityHashMap<>();
    int failures = 0;
    for (int i = 0; i < runs.size(); i++) {
      List<IrProgram> run = runs.get(i);
      Optional<IrModule> result = run(run);
      result.ifPresent(module -> split(module, run, optimized));
      if (result.isEmpty() && run.size() > 1 && ++failures <= MOST_FAILURES) {
        runs.add(run.subList(0, run.size() / 2));
        runs.add(run.subList(run.size() / 2, run.size()));
      }
    }
    return programs.stream().map(program -> Optional.ofNullable(optimized.get(program))).toList();
  }

  private static boolean canShare(IrProgram one, IrProgram other) {
    return one.source().target().equals(other.source().target())
        && SharedModule.canShare(one.module(), other.module());
  }

  private Optional<IrModule> run(List<IrProgram> programs) {
    IrModule shared = SharedModule.of(programs);
    List<String> command = new ArrayList<>(List.of(name, "-O2", "-S", "-o", "-"));
    command.addAll(programs.get(0).source().target().llcFlags());
    command.addAll(OpaquePointers.flagsFor(shared, llc.major));
    String text = IrPrinter.print(shared);
    Subprocess.Result result =
        llc.runForked(command, text, LEAST_LIMIT.plus(LIMIT_PER_BYTE.multipliedBy(text.length())));
    try {
      return result.succeeded()
          ? Optional.of(IrParser.parse(name, result.output()))
          : Optional.empty();
    } catch (InputException pastOurLimits) {
      return Optional.empty();
    }
  }

  private static void split(
      IrModule shared, List<IrProgram> programs, IdentityHashMap<IrProgram, IrProgram> into) {
    for (int i = 0; i < programs.size(); i++) {
      IrProgram program = programs.get(i);
      IrModule unit = IrUnit.of(shared, LlcInput.name(i));
      IrModule own = IrUnit.renamed(unit, symbol -> SharedModule.ownName(program, symbol));
      // Merged constants of two programs can have one name.
      if (own.function(program.name()).isPresent()
          && own.symbols().size() == unit.symbols().size()) {
        into.put(program, new IrProgram(program.source().withModule(own), program.name()));
      }
    }
  }
}
