package dev.miracle.fuzz.reduce;

import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.StatedInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One reduction. A compiler costs far more to start than to run, so each round judges a batch of
 * single edits, and then the combinations of those that kept the failure.
 */
public final class Minimizer {
  /** Coarse edits come first, and a round takes later ones only while its batch has room. */
  private static final List<Function<CurrentCase, List<Edit>>> STAGES =
      List.of(
          BlockEdits::of,
          ValueEdits::cutsByDepth,
          OutputEdits::of,
          OutputEdits::removals,
          ValueEdits::singleValues,
          OutputEdits::returningOperands,
          SimplerOpcodeEdits::of,
          TypeEdits::of,
          DetailEdits::of,
          DetailEdits::inputs);

  private static final int BATCH_CANDIDATES = 96;
  private static final int BATCH_INSTRUCTIONS = 3000;
  private static final int COMBINATIONS = 24;

  /** Up to this size candidates also get generated inputs, since most edits change the values. */
  private static final int SMALL = 12;

  /** A crash or a hang takes its batch with it, and the compiler has to be started again. */
  private static final int CRASHES_AT_ONCE = 8;

  private static final int HANGS_AT_ONCE = 3;

  private record Success(Edit edit, Failure failure, CaseComplexity complexity) {}

  private final Oracle oracle;
  private final UnaryOperator<List<Failure>> guard;
  private final BooleanSupplier stopped;
  private final Consumer<Failure> onProgress;
  private final Set<String> tried = new HashSet<>();
  private Failure best;
  private CaseComplexity complexity;
  private Definedness required;
  private boolean removesDeadCode = true;

  /**
   * Prepares to reduce {@code start}.
   *
   * @param guard picks, in order, the failures that have the same cause as {@code start}
   * @param stopped asked between steps; when it says so, the best so far is the result
   * @param onProgress told of each better failure
   */
  public Minimizer(
      Oracle oracle,
      Failure start,
      UnaryOperator<List<Failure>> guard,
      BooleanSupplier stopped,
      Consumer<Failure> onProgress) {
    this.oracle = oracle;
    this.guard = guard;
    this.stopped = stopped;
    this.onProgress = onProgress;
    best = start;
    complexity = new CaseComplexity(start.function(), start.input());
    required = Definedness.of(start);
  }

  public Failure minimize() {
    cleanUp();
    boolean improved = true;
    while (improved) {
      improved = improve();
    }
    return best;
  }

  /** Also learns whether the failure needs dead code, as a crash can. */
  private void cleanUp() {
    CurrentCase base = new CurrentCase(best.function(), best.input());
    for (boolean removes : List.of(true, false)) {
      removesDeadCode = removes;
      Optional<Candidate> cleaned = Candidate.of(base, edited -> {}, removes);
      if (cleaned.isEmpty() || stopped.getAsBoolean()) {
        continue;
      }
      // The meaning is the same, so a result that the interpreter cannot tell still holds.
      StatedInput stated =
          new StatedInput(cleaned.get().input(), best.subject().inputs().get(0).result(), 0);
      Case subject = best.subject().withFunction(cleaned.get().function()).withStated(stated);
      Verdict verdict = oracle.statedInputsOnly().judge(subject);
      if (best.isShownBy(verdict)) {
        adopt(
            new Success(
                cleaned.get().edit(), new Failure(subject, verdict), cleaned.get().complexity()));
        return;
      }
    }
  }

  /** Whether any edit of the best case gave a better one. */
  private boolean improve() {
    CurrentCase base = new CurrentCase(best.function(), best.input());
    Iterator<Edit> edits = edits(base).iterator();
    while (edits.hasNext() && !stopped.getAsBoolean()) {
      List<Success> successes = judge(batch(base, edits));
      if (!successes.isEmpty()) {
        adopt(successes.get(0));
        judge(combinations(base, successes)).stream().findFirst().ifPresent(this::adopt);
        return true;
      }
    }
    return false;
  }

  private static List<Edit> edits(CurrentCase base) {
    List<Edit> all = new ArrayList<>();
    for (Function<CurrentCase, List<Edit>> stage : STAGES) {
      List<Edit> edits = new ArrayList<>(stage.apply(base));
      if (edits.size() > BATCH_CANDIDATES) {
        // One batch should sample the whole of a long function.
        Collections.shuffle(edits, new Random(edits.size()));
      }
      all.addAll(edits);
    }
    return all;
  }

  private List<Candidate> batch(CurrentCase base, Iterator<Edit> edits) {
    List<Candidate> batch = new ArrayList<>();
    int instructions = 0;
    while (edits.hasNext()
        && batch.size() < BATCH_CANDIDATES
        && (instructions < BATCH_INSTRUCTIONS || batch.size() < CRASHES_AT_ONCE)
        && !stopped.getAsBoolean()) {
      Optional<Candidate> made = candidate(base, edits.next());
      if (made.isPresent() && made.get().complexity().compareTo(complexity) < 0) {
        batch.add(made.get());
        instructions += made.get().function().instructionCount();
      }
    }
    return batch;
  }

  /**
   * The best edit with the second, with the second and third, and so on, skipping those that gain
   * nothing.
   */
  private List<Candidate> combinations(CurrentCase base, List<Success> successes) {
    List<Candidate> chain = new ArrayList<>();
    Edit combined = successes.get(0).edit();
    CaseComplexity reached = complexity;
    for (Success next : successes.subList(1, Math.min(successes.size(), BATCH_CANDIDATES))) {
      if (chain.size() == COMBINATIONS || stopped.getAsBoolean()) {
        break;
      }
      Optional<Candidate> made = candidate(base, combined.andThen(next.edit()));
      if (made.isPresent() && made.get().complexity().compareTo(reached) < 0) {
        chain.add(made.get());
        combined = made.get().edit();
        reached = made.get().complexity();
      }
    }
    return chain;
  }

  private Optional<Candidate> candidate(CurrentCase base, Edit edit) {
    return Candidate.of(base, edit, removesDeadCode)
        .filter(candidate -> candidate.definedness().compareTo(required) <= 0);
  }

  /**
   * The candidates that kept the failure, best first. Where failures are costly, only the first.
   */
  private List<Success> judge(List<Candidate> batch) {
    batch.sort(Comparator.comparing(Candidate::complexity));
    int atOnce = failuresAtOnce();
    List<Candidate> chunk = new ArrayList<>();
    for (Candidate candidate : batch) {
      if (tried.add(candidate.text())) {
        chunk.add(candidate);
      }
      if (chunk.size() == atOnce) {
        List<Success> successes = successes(chunk);
        if (!successes.isEmpty()) {
          return successes;
        }
        chunk.clear();
      }
    }
    return successes(chunk);
  }

  private int failuresAtOnce() {
    if (best.verdict() instanceof Verdict.Miscompile wrong) {
      return wrong.symptom() == Verdict.Symptom.ENDLESS_LOOP ? CRASHES_AT_ONCE : BATCH_CANDIDATES;
    }
    return best.verdict() instanceof Verdict.Hang ? HANGS_AT_ONCE : CRASHES_AT_ONCE;
  }

  private List<Success> successes(List<Candidate> candidates) {
    if (candidates.isEmpty() || stopped.getAsBoolean()) {
      return List.of();
    }
    List<Case> cases =
        candidates.stream()
            .map(each -> best.subject().withFunction(each.function()).withInput(each.input()))
            .toList();
    Oracle judge = best.size() <= SMALL ? oracle : oracle.statedInputsOnly();
    List<Verdict> verdicts = judge.withoutVerification().judge(cases);
    List<Success> successes = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Verdict verdict = verdicts.get(i);
      if (best.isShownBy(verdict)) {
        Case subject = cases.get(i);
        Failure failure =
            verdict instanceof Verdict.Miscompile wrong
                ? new Failure(subject.withInput(wrong.input()), verdict)
                : new Failure(subject, verdict);
        CaseComplexity reached = new CaseComplexity(failure.function(), failure.input());
        if (reached.compareTo(complexity) < 0 && Definedness.of(failure).compareTo(required) <= 0) {
          successes.add(new Success(candidates.get(i).edit(), failure, reached));
        }
      }
    }
    successes.sort(Comparator.comparing(Success::complexity));
    if (!successes.isEmpty()) {
      List<Failure> kept = guard.apply(successes.stream().map(Success::failure).toList());
      successes.removeIf(success -> !kept.contains(success.failure()));
    }
    return successes;
  }

  private void adopt(Success success) {
    best = success.failure();
    complexity = success.complexity();
    required = Definedness.of(best);
    onProgress.accept(best);
  }
}
