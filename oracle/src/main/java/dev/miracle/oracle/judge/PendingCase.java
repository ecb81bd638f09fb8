package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.program.Case;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A case on its way to a verdict. */
final class PendingCase {
  final Case subject;
  @Nullable Compilation compilation;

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

  void deliver() {
    receiver.accept(Objects.requireNonNull(verdict));
  }
}
