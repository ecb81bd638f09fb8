package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.NeighbourSearch;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "minimize", description = "Shrink the first failing function of a file.")
final class MinimizeCommand extends FunctionCommand {
  @Mixin private final OutputOption output = new OutputOption();

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "Stop shrinking after this long, such as 30s, and keep the best so far.")
  private @Nullable Duration time;

  @Mixin private final InputsOption inputs = new InputsOption();

  @Mixin private final BackendOptions backend = new BackendOptions();

  private volatile @Nullable String bestText;
  private boolean written;

  @Override
  public Integer call() throws IOException {
    output.protect(file());
    BooleanSupplier late = time == null ? () -> false : Deadline.after(time);
    Thread onInterrupt = new Thread(this::writeBest);
    try (Oracle oracle = new Oracle(backend.open())) {
      List<Case> cases = new ArrayList<>();
      forEachFunction(
          backend.readOptions(oracle.backend(), target().given()),
          (entry, subject) -> cases.add(subject));
      Failure found = firstFailure(oracle, cases);
      err().println(found.program().name() + ": " + found.verdict().detail());
      keep(found, oracle);
      Runtime.getRuntime().addShutdownHook(onInterrupt);
      Diagnosis diagnosis = new Diagnoser(oracle).diagnose(found, late, best -> keep(best, oracle));
      bestText = FindingFolder.caseText(diagnosis.minimal(), diagnosis.title(), oracle);
      err().printf("%d -> %d instructions: ", found.size(), diagnosis.minimal().size());
      err().println(diagnosis.title());
    } finally {
      writeBest();
    }
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    return ExitCode.CLEAN;
  }

  private Failure firstFailure(Oracle oracle, List<Case> cases) {
    List<Verdict> verdicts = oracle.withInputs(inputs.budget()).judge(cases);
    for (int i = 0; i < cases.size(); i++) {
      Verdict verdict = verdicts.get(i);
      if (Failure.isBackendFault(verdict)) {
        return withNeededNeighbours(oracle, Failure.of(cases.get(i), verdict), cases, i);
      }
      if (!(verdict instanceof Verdict.Pass)) {
        String name = cases.get(i).program().name();
        err().println(name + ": " + verdict.kind().label() + ": " + verdict.detail());
      }
    }
    throw new InputException(
        file().toString(), "nothing to minimize: no function crashes, hangs or is miscompiled");
  }

  private static Failure withNeededNeighbours(
      Oracle oracle, Failure seen, List<Case> cases, int index) {
    Failure alone =
        new Failure(seen.subject().withProgram(detached(seen.program())), seen.verdict());
    if (cases.size() == 1 || alone.shownAgainBy(oracle, alone.subject()).isPresent()) {
      return seen;
    }
    // A file of IR has each of its functions once for each configuration.
    List<Case> run =
        cases.stream().filter(each -> sharesRun(each.program(), seen.program())).toList();
    Neighbours others =
        Neighbours.of(
            run.stream().map(each -> detached(each.program())).toList(),
            run.indexOf(cases.get(index)));
    return NeighbourSearch.find(oracle, alone, others, () -> false).orElse(seen);
  }

  private static boolean sharesRun(Program one, Program other) {
    return !(one instanceof IrProgram first && other instanceof IrProgram second)
        || (first.source().target().equals(second.source().target())
            && first.source().flags().equals(second.source().flags()));
  }

  /** A compiler gets the whole of a user's text, but only what the function reaches of a model. */
  private static Program detached(Program program) {
    return program instanceof IrProgram ir
        ? new IrProgram(ir.source().withModule(ir.module()), ir.name())
        : program;
  }

  private void keep(Failure best, Oracle oracle) {
    bestText = FindingFolder.caseText(best, "Not fully minimized.", oracle);
  }

  /** Called at the end, on an error and on Ctrl-C; whichever comes first writes. */
  private synchronized void writeBest() {
    String text = bestText;
    if (text != null && !written) {
      written = true;
      output.write(text);
    }
  }
}
