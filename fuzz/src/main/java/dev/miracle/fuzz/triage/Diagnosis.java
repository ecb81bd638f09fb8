package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.minimize.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A failure as it was found, what it shrank to, and whose fault that is.
 *
 * @param core as in {@link Signature}
 */
public record Diagnosis(Failure original, Failure minimal, Blame blame, @Nullable Shape core) {
  public Diagnosis(Failure original, Failure minimal, Blame blame) {
    this(original, minimal, blame, null);
  }

  Signature signature() {
    return Signature.of(minimal, blame).withCore(core);
  }

  /** One line, fit for the title of a bug report. */
  public String title() {
    String opcodes = String.join(", ", Shape.of(minimal.function()).opcodes());
    String subject = opcodes.isEmpty() ? "" : " of " + opcodes;
    return minimal.verdict().kind().label() + subject + " in " + blame.place();
  }
}
