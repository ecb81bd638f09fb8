package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.edit.Candidate;
import dev.miracle.fuzz.reduce.edit.Editor;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a failure that one bug of a function may have hidden. */
public final class SecondBugSearch {
  private static final int MOST_EDITS = 400;
  private static final int TRIED_PER_FAMILY = 12;

  /** A crash or a hang that is still there costs a run of the compiler each time. */
  private static final int MOST_TRIED = 24;

  private record Removal<E>(List<E> edits, Candidate candidate) {}

  private final Oracle oracle;
  private final Blamer blamer;

  public SecondBugSearch(Oracle oracle, Blamer blamer) {
    this.oracle = oracle.with(Timeouts.forLikelyHangs(oracle.backend())).withoutVerification();
    this.blamer = blamer;
  }

  /** A smaller function that fails though it lacks an operation that the first bug needs. */
  public Optional<Failure> find(Failure whole, Evidence first) {
    if (CaseOutline.of(whole.subject()).operations() <= first.outline().operations()
        || passesWithSwitch(whole, first.signature().blame())) {
      return Optional.empty();
    }
    List<Case> cases =
        without(
            first.outline().shape().work(),
            whole.language().editor(whole.subject(), oracle.backend().sourceFormat()),
            whole.program());
    List<Verdict> verdicts = cases.isEmpty() ? List.of() : oracle.judge(cases);
    return IntStream.range(0, cases.size())
        .filter(i -> Failure.isBackendFault(verdicts.get(i)))
        .mapToObj(i -> Failure.of(cases.get(i), verdicts.get(i)))
        .min(Comparator.comparing(rest -> rest.verdict() instanceof Verdict.Hang));
  }

  private boolean passesWithSwitch(Failure whole, Blame blame) {
    return !blamer.passing(blame, List.of(whole)).isEmpty();
  }

  private static <E> List<Case> without(Set<String> families, Editor<E> editor, Program whole) {
    List<Removal<E>> singles =
        editor.stages().stream()
            .flatMap(List::stream)
            .limit(MOST_EDITS)
            .flatMap(edit -> applied(editor, List.of(edit)).stream())
            .sorted(Comparator.comparingInt(each -> -each.candidate.instructions()))
            .toList();
    Map<String, Case> byText = new LinkedHashMap<>();
    for (String family : families) {
      int before = OpcodeShape.count(family, whole);
      List<Removal<E>> useful =
          singles.stream().filter(each -> count(family, each) < before).toList();
      useful.stream()
          .limit(2 * TRIED_PER_FAMILY)
          .flatMap(start -> completed(start, family, useful, editor).stream())
          .limit(TRIED_PER_FAMILY)
          .forEach(
              each -> byText.putIfAbsent(each.candidate.text().get(), each.candidate.subject()));
    }
    return byText.values().stream().limit(MOST_TRIED).toList();
  }

  /** Adds the edits that cost the least other code, until none of the family is left. */
  private static <E> Optional<Removal<E>> completed(
      Removal<E> start, String family, List<Removal<E>> useful, Editor<E> editor) {
    Removal<E> best = start;
    int left = count(family, start);
    for (int i = 0; i < useful.size() && left > 0; i++) {
      Optional<Removal<E>> more =
          applied(
              editor,
              Stream.concat(best.edits.stream(), useful.get(i).edits.stream()).distinct().toList());
      if (more.isPresent() && count(family, more.get()) < left) {
        best = more.get();
        left = count(family, best);
      }
    }
    return left == 0 ? Optional.of(best) : Optional.empty();
  }

  private static int count(String family, Removal<?> removal) {
    return OpcodeShape.count(family, removal.candidate.subject().program());
  }

  private static <E> Optional<Removal<E>> applied(Editor<E> editor, List<E> edits) {
    return editor.apply(edits, true, any -> true).map(candidate -> new Removal<>(edits, candidate));
  }
}
