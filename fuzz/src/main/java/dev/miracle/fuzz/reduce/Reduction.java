package dev.miracle.fuzz.reduce;

import dev.miracle.fuzz.reduce.edit.Candidate;
import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.fuzz.reduce.edit.Language;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One reduction. A compiler costs far more to start than to run, so each round judges a batch of
 * single edits, and then the combinations of those that kept the failure. A round takes later
 * stages only while its batch has room.
 */
final class Reduction<E> {
  private static final int BATCH_CANDIDATES = 96;
  private static final int BATCH_INSTRUCTIONS = 3000;
  private static final int COMBINATIONS = 24;

  /** Up to this size candidates also get generated inputs, since most edits change the values. */
  private static final int SMALL = 12;

  /** A crash or a hang takes its batch with it, and the compiler has to be started again. */
  private static final int CRASHES_AT_ONCE = 8;

  private static final int HANGS_AT_ONCE = 3;

  private record Trial<E>(List<E> edits, Candidate candidate) {}

  private record Success<E>(List<E> edits, Failure failure, Complexity complexity) {}

  private final Language<E> language;
  private final Oracle oracle;
  private final UnaryOperator<List<Failure>> guard;
  private final BooleanSupplier stopped;
  private final Consumer<Failure> onProgress;
  private final Set<String> tried = new HashSet<>();
  private Failure best;
  private Complexity complexity;
  private Definedness required;
  private boolean removesDeadCode = true;

  Reduction(
      Language<E> language,
      Oracle oracle,
      Failure start,
      UnaryOperator<List<Failure>> guard,
      BooleanSupplier stopped,
      Consumer<Failure> onProgress) {
    this.language = language;
    this.oracle = oracle;
    this.guard = guard;
    this.stopped = stopped;
    this.onProgress = onProgress;
    best = start;
    complexity = language.complexity(start.subject());
    required = language.definedness(start.subject());
  }

  Failure run() {
    cleanUp();
    reconfigure(editor());
    boolean improved = true;
    while (improved) {
      Editor<E> editor = editor();
      improved = improve(editor) || reconfigure(editor);
    }
    return best;
  }

  private Editor<E> editor() {
    return language.editor(best.subject(), oracle.backend().sourceFormat());
  }

  /** Also learns whether the failure needs dead code, as a crash can. */
  private void cleanUp() {
    Editor<E> editor = editor();
    for (boolean removes : List.of(true, false)) {
      removesDeadCode = removes;
      Optional<Candidate> cleaned = editor.apply(List.of(), removes, any -> true);
      if (cleaned.isEmpty() || stopped.getAsBoolean()) {
        continue;
      }
      // The meaning is the same, so a result that the interpreter cannot tell still holds.
      Case made = cleaned.get().subject();
      Case subject =
          made.withStated(
              new StatedInput(
                  made.inputs().get(0).input(), best.subject().inputs().get(0).result(), 0));
      Verdict verdict = oracle.statedInputsOnly().judge(subject);
      if (best.isShownBy(verdict)) {
        adopt(new Success<>(List.of(), new Failure(subject, verdict), cleaned.get().complexity()));
        return;
      }
    }
  }

  /** Whether any edit of the best case gave a better one. */
  private boolean improve(Editor<E> editor) {
    Iterator<E> edits = edits(editor).iterator();
    while (edits.hasNext() && !stopped.getAsBoolean()) {
      List<Success<E>> successes = judge(batch(editor, edits));
      if (!successes.isEmpty()) {
        adopt(successes.get(0));
        judge(combinations(editor, successes)).stream().findFirst().ifPresent(this::adopt);
        return true;
      }
    }
    return false;
  }

  /** One at a time, since no two can share a run, and each on top of those that were kept. */
  private boolean reconfigure(Editor<E> editor) {
    List<E> kept = List.of();
    for (E edit : editor.configurations()) {
      List<Success<E>> successes =
          judge(trial(editor, joined(kept, List.of(edit)), complexity).stream().toList());
      if (!successes.isEmpty()) {
        adopt(successes.get(0));
        kept = successes.get(0).edits();
      }
    }
    return !kept.isEmpty();
  }

  private List<E> edits(Editor<E> editor) {
    List<E> all = new ArrayList<>();
    for (List<E> stage : editor.stages()) {
      List<E> edits = new ArrayList<>(stage);
      if (edits.size() > BATCH_CANDIDATES) {
        // One batch should sample the whole of a long function.
        Collections.shuffle(edits, new Random(edits.size()));
      }
      all.addAll(edits);
    }
    return all;
  }

  private List<Trial<E>> batch(Editor<E> editor, Iterator<E> edits) {
    List<Trial<E>> batch = new ArrayList<>();
    int instructions = 0;
    while (edits.hasNext()
        && batch.size() < BATCH_CANDIDATES
        && (instructions < BATCH_INSTRUCTIONS || batch.size() < CRASHES_AT_ONCE)
        && !stopped.getAsBoolean()) {
      Optional<Trial<E>> made = trial(editor, List.of(edits.next()), complexity);
      if (made.isPresent()) {
        batch.add(made.get());
        instructions += made.get().candidate().instructions();
      }
    }
    return batch;
  }

  /**
   * The best edit with the second, with the second and third, and so on, skipping those that gain
   * nothing.
   */
  private List<Trial<E>> combinations(Editor<E> editor, List<Success<E>> successes) {
    List<Trial<E>> chain = new ArrayList<>();
    List<E> combined = successes.get(0).edits();
    Complexity reached = complexity;
    for (Success<E> next : successes.subList(1, Math.min(successes.size(), BATCH_CANDIDATES))) {
      if (chain.size() == COMBINATIONS || stopped.getAsBoolean()) {
        break;
      }
      Optional<Trial<E>> made = trial(editor, joined(combined, next.edits()), reached);
      if (made.isPresent()) {
        chain.add(made.get());
        combined = made.get().edits();
        reached = made.get().candidate().complexity();
      }
    }
    return chain;
  }

  private List<E> joined(List<E> first, List<E> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private Optional<Trial<E>> trial(Editor<E> editor, List<E> edits, Complexity bound) {
    return editor
        .apply(edits, removesDeadCode, made -> made.isBelow(bound))
        .filter(made -> made.definedness().isAtLeast(required))
        .filter(
            made ->
                best.verdict() instanceof Verdict.Miscompile
                    || !language.mayLackFeature(best.subject(), made.subject()))
        .map(made -> new Trial<>(edits, made));
  }

  /**
   * The candidates that kept the failure, best first. Where failures are costly, only the first.
   */
  private List<Success<E>> judge(List<Trial<E>> batch) {
    int atOnce = failuresAtOnce();
    List<Trial<E>> chunk = new ArrayList<>();
    for (Trial<E> trial :
        batch.stream()
            .sorted(Comparator.comparing(each -> each.candidate().complexity()))
            .toList()) {
      if (tried.add(trial.candidate().text().get())) {
        chunk.add(trial);
      }
      if (chunk.size() == atOnce) {
        List<Success<E>> successes = successes(chunk);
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

  private List<Success<E>> successes(List<Trial<E>> trials) {
    if (trials.isEmpty() || stopped.getAsBoolean()) {
      return List.of();
    }
    List<Case> cases = trials.stream().map(each -> each.candidate().subject()).toList();
    Oracle judge = best.size() <= SMALL ? oracle : oracle.statedInputsOnly();
    List<Verdict> verdicts = judge.withoutVerification().judge(cases);
    List<Success<E>> successes = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Verdict verdict = verdicts.get(i);
      if (best.isShownBy(verdict)) {
        Case subject =
            verdict instanceof Verdict.Miscompile wrong
                ? wrong.atItsLength(cases.get(i)).withInput(wrong.input())
                : cases.get(i);
        Complexity reached = language.complexity(subject);
        if (reached.isBelow(complexity) && language.definedness(subject).isAtLeast(required)) {
          successes.add(
              new Success<>(trials.get(i).edits(), new Failure(subject, verdict), reached));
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

  private void adopt(Success<E> success) {
    best = success.failure();
    complexity = success.complexity();
    required = language.definedness(best.subject());
    onProgress.accept(best);
  }
}
