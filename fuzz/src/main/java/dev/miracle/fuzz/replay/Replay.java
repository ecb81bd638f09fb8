package dev.miracle.fuzz.replay;

import dev.miracle.fuzz.cause.BuildHistory;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.known.KnownBugMatcher;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.NeighbourSearch;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges files in batches that span files, and reports in the order of the files. One batch is read
 * while another thread judges the one before.
 */
public final class Replay {
  private static final Duration REDUCTION_LIMIT = Duration.ofSeconds(60);

  /**
   * A file of IR has runs of the compiler to itself, so a larger batch would only delay results.
   */
  private static final int IR_BATCH = 64;

  private record Pending(String file, CaseEntry entry) {}

  private record Batch(
      List<Pending> entries, List<Case> cases, CompletableFuture<List<Verdict>> verdicts) {}

  private final Oracle oracle;
  private final ReadOptions options;
  private final KnownBugMatcher known;
  private final Set<Target> targets = new LinkedHashSet<>();
  private final Consumer<Result> listener;
  private final List<Pending> pending = new ArrayList<>();
  private final List<Case> cases = new ArrayList<>();
  private @Nullable Batch underWay;

  public Replay(Oracle oracle, ReadOptions options, KnownBugs known, Consumer<Result> listener) {
    this.oracle = oracle;
    this.options = options;
    this.known = known.against(oracle.withInputs(InputBudget.QUICK));
    this.listener = listener;
  }

  /** Replays files, and the case files in and below folders. */
  public void run(List<Path> paths) {
    run(paths, CaseFile::entries);
  }

  /** Replays only the entries that {@code choice} takes from each file. */
  public void run(List<Path> paths, Function<CaseFile, List<CaseEntry>> choice) {

    try {
      for (Path path : paths) {
        CaseFinder.visit(path, true, file -> addFile(file, choice), this::addUnreadable);
      }
      flush();
    } finally {
      reportBatchUnderWay();
    }
  }

  /** The targets of the cases so far. */
  public Set<Target> targets() {
    return targets;
  }

  private void addFile(Path file, Function<CaseFile, List<CaseEntry>> choice) {
    try {
      choice.apply(CaseFile.readWith(file, options)).forEach(entry -> add(file, entry));
    } catch (InputException e) {
      addUnreadable(file, e);
    }
    if (CaseFinder.isIr(file) && cases.size() >= IR_BATCH) {
      flush();
    }
  }

  private void addUnreadable(Path file, InputException error) {
    add(file, new CaseEntry.Malformed("", 0, error));
  }

  private void add(Path file, CaseEntry entry) {
    pending.add(new Pending(file.toString(), entry));
    if (entry instanceof CaseEntry.Ready ready) {
      cases.add(ready.completed());
      targets.add(ready.asWritten().target());
    }
    if (cases.size() >= (startsEarly() ? 1 : oracle.backend().batchSize())) {
      flush();
    }
  }

  /** The first case loads the selector's rules and starts QEMU while the others are read. */
  private boolean startsEarly() {
    return underWay == null && oracle.backend().inline().isPresent();
  }

  private void flush() {
    // Reporting may need the oracle, which serves one thread at a time.
    reportBatchUnderWay();
    List<Case> batch = List.copyOf(cases);
    underWay =
        new Batch(
            List.copyOf(pending), batch, CompletableFuture.supplyAsync(() -> oracle.judge(batch)));
    pending.clear();
    cases.clear();
  }

  private void reportBatchUnderWay() {
    Batch batch = underWay;
    underWay = null;
    if (batch == null) {
      return;
    }
    List<Verdict> verdicts = Futures.join(batch.verdicts());
    int index = 0;
    for (Pending next : batch.entries()) {
      CaseEntry entry = next.entry();
      if (entry instanceof CaseEntry.Malformed malformed) {
        listener.accept(Result.unreadable(next.file(), malformed));
      } else if (entry instanceof CaseEntry.Unsupported unsupported) {
        report(next, new Verdict.Unsupported(unsupported.reason()), Result.Mark.NONE, "");
      } else {
        reportJudged(next, batch, index, verdicts.get(index));
        index++;
      }
    }
  }

  private void reportJudged(Pending next, Batch batch, int index, Verdict verdict) {
    if (verdict instanceof Verdict.Shared shared) {
      report(next, shared.failure(), Result.Mark.KNOWN, "the baseline fails alike");
      return;
    }
    Case subject = batch.cases().get(index);
    Optional<KnownBug> bug = known.match(subject, verdict);
    Optional<BuildHistory> history =
        bug.isEmpty() && Failure.isBackendFault(verdict) && !oracle.backend().baselines().isEmpty()
            ? BuildHistory.ofUnreduced(
                oracle.withInputs(InputBudget.QUICK),
                Failure.of(subject, verdict),
                Deadline.after(REDUCTION_LIMIT))
            : Optional.empty();
    if (bug.isPresent()) {
      report(next, verdict, Result.Mark.KNOWN, "listed as " + bug.get());
    } else if (history.isPresent()) {
      report(
          next,
          verdict,
          history.get().isRegression() ? Result.Mark.NONE : Result.Mark.KNOWN,
          history.get().toString());
    } else {
      report(next, verdict, Result.Mark.NONE, circumstances(batch, index, verdict));
    }
  }

  /** What a reader needs to see a failure again that does not show alone; else nothing. */
  private String circumstances(Batch batch, int index, Verdict verdict) {
    Case subject = batch.cases().get(index);
    if (oracle.backend().isolatesFunctions()
        || batch.cases().size() == 1
        || !subject.neighbours().isEmpty()
        || !Failure.isBackendFault(verdict)) {
      return "";
    }
    Failure seen = Failure.of(subject, verdict);
    Oracle quick = oracle.with(Timeouts.forVariantsOf(seen, oracle.backend()));
    if (seen.showsAloneOn(quick)) {
      return "";
    }
    List<Pending> ready =
        batch.entries().stream().filter(each -> each.entry() instanceof CaseEntry.Ready).toList();
    IdentityHashMap<Program, String> names = new IdentityHashMap<>();
    for (int i = 0; i < ready.size(); i++) {
      Case other = batch.cases().get(i);
      if (other.target().equals(subject.target())) {
        names.put(other.program(), ready.get(i).entry().name() + " of " + ready.get(i).file());
      }
    }
    Neighbours others =
        Neighbours.of(batch.cases().stream().map(Case::program).toList(), index)
            .keeping(names::containsKey);
    return NeighbourSearch.find(quick, seen, others, () -> false)
        .map(
            found ->
                found.subject().neighbours().all().stream()
                    .map(names::get)
                    .collect(Collectors.joining(", ", "only when compiled with ", "")))
        .orElse("it did not come back");
  }

  private void report(Pending subject, Verdict verdict, Result.Mark mark, String note) {
    CaseEntry entry = subject.entry();
    listener.accept(
        new Result(
            subject.file(), entry.line(), entry.name(), verdict, mark, note, entry.config()));
  }
}
