package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A case on its way to a verdict. */
final class PendingCase {
  final Case subject;
  @Nullable Compilation compilation;

  /** By their inputs; kept only for a comparison with baselines. */
  final Map<Input, WrongRun> wrongRuns = new LinkedHashMap<>(0);

  boolean keepsWrongRuns;

  private final Consumer<Verdict> receiver;
  final InputBudget budget;
  private @Nullable Expectation expectation;
  private @Nullable Verdict verdict;

  PendingCase(Case subject, InputBudget budget, Consumer<Verdict> receiver) {
    this.subject = subject;
    this.budget = budget;
    this.receiver = receiver;
  }

  Expectation expectation() {
    if (expectation == null) {
      expectation = new Expectation(subject, budget);
    }
    return expectation;
  }

  /** False if the interpreter throws, which must not cost the other cases their verdicts. */
  boolean interpret() {
    try {
      expectation();
    } catch (RuntimeException | StackOverflowError e) {
      verdict = Verdict.OwnFault.of(e);
    }
    return expectation != null;
  }

  boolean isOpen() {
    return verdict == null;
  }

  /** Also lets go of the expected results, which are large. */
  void decide(Verdict decided) {
    verdict = decided;
    expectation = null;
  }

  Verdict verdict() {
    return Objects.requireNonNull(verdict);
  }

  /** The same case with the same inputs, for a baseline. */
  PendingCase twin() {
    PendingCase twin = new PendingCase(subject, budget, unused -> {});
    twin.keepsWrongRuns = true;
    return twin;
  }

  void deliver() {
    receiver.accept(verdict());
  }
}
