package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A case on its way to a verdict. */
final class PendingCase {
  final Case subject;
  @Nullable Compilation compilation;

  /** By their inputs; kept only for a comparison with baselines. */
  final Map<Input, WrongRun> wrongRuns = new LinkedHashMap<>(0);

  boolean keepsWrongRuns;

  /** Whether nobody will ask for its meaning again if it passes. */
  boolean isJudgedOnce;

  /** Whether only a processor with SVE runs it; known once it is about to run. */
  boolean needsSve;

  /** Whether its instructions have been held to its flags, which one length does for all. */
  boolean isListed;

  /** The subject, with the length of vectors at which it runs. */
  private final Case running;

  private final Consumer<Verdict> receiver;

  /** It must give one answer from the first run of the interpreter to the verdict. */
  final Supplier<InputBudget> budget;

  private @Nullable Expectation expectation;
  private @Nullable Verdict verdict;

  PendingCase(
      Case subject, Case running, Supplier<InputBudget> budget, Consumer<Verdict> receiver) {
    this.subject = subject;
    this.running = running;
    this.budget = budget;
    this.receiver = receiver;
  }

  Expectation expectation() {
    if (expectation == null) {
      expectation = new Expectation(running, budget.get());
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
    if (isJudgedOnce && decided instanceof Verdict.Pass) {
      subject.program().dropLowering();
    }
  }

  Verdict verdict() {
    return Objects.requireNonNull(verdict);
  }

  /** The same case with the same inputs, for a baseline. */
  PendingCase twin() {
    PendingCase twin = new PendingCase(subject, running, budget, unused -> {});
    twin.keepsWrongRuns = true;
    return twin;
  }

  int vectorBits() {
    return running.target().vectorBits();
  }

  /** The same code on generated inputs, with vectors of another length. */
  PendingCase repeatAt(int bits) {
    Case bare = new Case(subject.target(), subject.program(), List.of(), subject.neighbours());
    PendingCase repeat =
        new PendingCase(
            subject,
            bare.withVectorBits(bits),
            budget,
            verdict -> decide(LengthRuns.joined(verdict(), verdict)));
    repeat.compilation = compilation;
    repeat.needsSve = true;
    repeat.isListed = verdict() instanceof Verdict.Pass;
    return repeat;
  }

  void deliver() {
    receiver.accept(verdict());
  }
}
