package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.mir.LinkUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A case that is already known to fail. It is never minimized again: with a second fault in the
 * backend it would shrink to that one, and then excuse it.
 */
public final class EarlierCase {
  public final Case subject;
  public final CaseOutline outline;
  private final Oracle oracle;
  private final Blamer blamer;
  private @Nullable Verdict verdict;
  private @Nullable FailureSignature signature;

  /** Runs nothing until it is asked. It serves the thread of the oracle. */
  public EarlierCase(Case subject, Oracle oracle, Blamer blamer) {
    this.subject = subject;
    this.oracle = oracle;
    this.blamer = blamer;
    outline = CaseOutline.of(subject);
  }

  /** How it fails on this backend, if with a verdict of that kind. */
  public Optional<FailureSignature> failingWith(Verdict.Kind kind) {
    if (verdict == null) {
      // The case is small, and all that a longer wait could tell is that it hangs.
      verdict =
          oracle.with(Timeouts.forLikelyHangs(oracle.backend())).statedInputsOnly().judge(subject);
    }
    if (verdict.kind() != kind) {
      return Optional.empty();
    }
    if (signature == null) {
      Failure failure = Failure.of(subject, verdict);
      signature = FailureSignature.of(failure, blamer.blame(failure));
    }
    return Optional.of(signature);
  }

  /** Whether there is evidence that a minimal failure has the cause of this one. */
  public boolean explains(FailureSignature found, Case minimal) {
    return failingWith(found.verdict())
        .filter(own -> SameCause.holds(found, CaseOutline.of(minimal), own, outline))
        .filter(own -> found.hasRuleOf(own) || !failsMoreWidely(found, minimal))
        .isPresent();
  }

  private boolean failsMoreWidely(FailureSignature found, Case minimal) {
    return found.verdict() == Verdict.Kind.MISCOMPILE
        && outline.needsSpecialInput()
        && !minimal.inputs().isEmpty()
        && oracle.statedInputsOnly().judge(OrdinaryInputs.of(minimal)).kind().isFailure();
  }

  /** Whether {@code other} is this very case, under whatever name. */
  public boolean is(Case other) {
    return other.function().instructionCount() == subject.function().instructionCount()
        && text(other).equals(text(subject));
  }

  private static String text(Case written) {
    return CaseWriter.write(
        written.withFunction(LinkUnit.of(written.function()).renamed("f").functions().get(0)));
  }
}
