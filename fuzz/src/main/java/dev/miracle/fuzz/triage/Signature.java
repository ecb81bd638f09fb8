package dev.miracle.fuzz.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Verdict;
import java.util.List;
import java.util.UUID;

/**
 * All that tells one bug from another. The wrong value is no part of it.
 *
 * @param message what a crash said; empty for other verdicts
 */
record Signature(Verdict.Kind verdict, String message, Blame blame, Shape shape) {
  private static final int ID_DIGITS = 8;

  static Signature of(Failure minimal, Blame blame) {
    Verdict verdict = minimal.verdict();
    return new Signature(verdict.kind(), message(verdict), blame, Shape.of(minimal.function()));
  }

  static String message(Verdict verdict) {
    return verdict instanceof Verdict.Crash crash ? crash.signature() : "";
  }

  boolean isSameBug(Signature other) {
    if (verdict != other.verdict) {
      return false;
    }
    if (shape.foldsLike(other.shape)) {
      return true;
    }
    if (!blame.overlaps(other.blame) || !message.equals(other.message)) {
      return false;
    }
    String rule = blame.rule();
    if (rule != null && other.blame.rule() != null) {
      return rule.equals(other.blame.rule());
    }
    return shape.nests(other.shape);
  }

  /** A folder name that is the same whenever a bug is blamed and minimized alike. */
  String id() {
    Object what = blame.rule() == null ? shape.opcodes() : "";
    List<Object> key =
        shape.folded().isEmpty() ? List.of(message, blame.place(), what) : List.of(shape.folded());
    String digest = UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)).toString();
    return verdict.label() + "-" + digest.substring(0, ID_DIGITS);
  }
}
