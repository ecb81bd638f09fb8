package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blamer;
import dev.miracle.fuzz.minimize.Excision;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The failures that are one bug. One thread changes a group; any may take its finding. */
final class Group {
  /** How many minimized failures it takes to trust a shape as a test for repeats. */
  private static final int CONFIRMATIONS = 2;

  final String id;
  private final @Nullable KnownBug known;
  private final List<Signature> signatures = new ArrayList<>();
  private volatile Diagnosis best;
  private volatile long hits = 1;

  Group(String id, Diagnosis first, @Nullable KnownBug known) {
    this.id = id;
    this.known = known;
    best = first;
    signatures.add(first.signature());
  }

  Diagnosis best() {
    return best;
  }

  Finding finding() {
    Diagnosis shown = best;
    return new Finding(
        id,
        shown.minimal().verdict().kind(),
        hits,
        FindingFolder.casePath(id),
        shown.title(),
        known,
        shown.minimal().subject());
  }

  /** Only the best case decides, or a chain of similar cases would join unlike bugs. */
  boolean admits(Diagnosis diagnosis) {
    return best.minimal().subject().platform() == diagnosis.minimal().subject().platform()
        && best.signature().isSameBug(diagnosis.signature());
  }

  /** Counts a minimized failure, and says whether it is the new best. */
  boolean add(Diagnosis diagnosis) {
    count(1);
    signatures.add(diagnosis.signature());
    boolean smaller = diagnosis.minimal().size() < best.minimal().size();
    if (smaller) {
      best = diagnosis;
    }
    return smaller;
  }

  synchronized void count(int repeats) {
    hits += repeats;
  }

  /** Changes whenever {@link #repeats} may recognise more than before. */
  int knowledge() {
    return Math.min(signatures.size(), CONFIRMATIONS);
  }

  /**
   * The raw failures that go away with this bug's rule, or with the instructions that it needs.
   * That takes a batch or two, whatever their number.
   */
  List<Failure> repeats(List<Failure> raw, Oracle oracle, Blamer blamer) {
    Signature signature = best.signature();
    List<Failure> open = new ArrayList<>(raw);
    open.removeIf(failure -> !couldBe(failure, signature));
    List<Failure> repeats = new ArrayList<>(blamer.curedWithoutRule(signature.blame(), open));
    open.removeAll(repeats);
    boolean ruleSuffices = signature.blame().rule() != null && signature.shape().folded().isEmpty();
    if (!ruleSuffices && knowledge() == CONFIRMATIONS) {
      repeats.addAll(curedByExcision(open, signature.shape(), oracle));
    }
    return repeats;
  }

  private boolean couldBe(Failure failure, Signature signature) {
    return failure.subject().platform() == best.minimal().subject().platform()
        && failure.verdict().kind() == signature.verdict()
        && Signature.message(failure.verdict()).equals(signature.message());
  }

  private static List<Failure> curedByExcision(List<Failure> raw, Shape shape, Oracle oracle) {
    List<Failure> tested = new ArrayList<>();
    List<Case> excised = new ArrayList<>();
    for (Failure failure : raw) {
      if (shape.occursIn(Shape.of(failure.function()))) {
        Excision.without(failure, shape::needs)
            .ifPresent(
                rest -> {
                  tested.add(failure);
                  excised.add(rest);
                });
      }
    }
    List<Verdict> verdicts = oracle.statedInputsOnly().withoutVerification().judge(excised);
    List<Failure> cured = new ArrayList<>();
    for (int i = 0; i < tested.size(); i++) {
      if (verdicts.get(i) instanceof Verdict.Pass) {
        cured.add(tested.get(i));
      }
    }
    return cured;
  }
}
