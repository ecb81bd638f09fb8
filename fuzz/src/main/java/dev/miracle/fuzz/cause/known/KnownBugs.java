package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bugs that a {@code --known} file lists. */
public final class KnownBugs {
  public static final KnownBugs NONE = new KnownBugs(null, List.of());

  /** Trying the listed cases is mostly waiting for those that hang. */
  private static final int THREADS = 3;

  private final @Nullable Path file;
  private final List<KnownBugsFile.Entry> entries;

  private KnownBugs(@Nullable Path file, List<KnownBugsFile.Entry> entries) {
    this.file = file;
    this.entries = entries;
  }

  /** Reads the list and every case on it, or throws {@code InputException}. */
  public static KnownBugs load(Path file) {
    return new KnownBugs(file, new KnownBugsFile(file).read());
  }

  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Only the bugs that have a case for {@code target}. */
  public KnownBugs on(Target target) {
    return new KnownBugs(
        file,
        entries.stream()
            .filter(
                entry ->
                    entry.cases().stream()
                        .anyMatch(each -> each.target().preset().equals(target.preset())))
            .toList());
  }

  /** The entries that include {@code backend}. */
  List<KnownBugsFile.Entry> of(Backend backend) {
    return entries.stream().filter(entry -> entry.affects().test(backend)).toList();
  }

  /** The cases of the bugs that {@code backend} is said to have. */
  public List<Case> casesOf(Backend backend) {
    return of(backend).stream().flatMap(entry -> entry.cases().stream()).toList();
  }

  public KnownBugMatcher against(Oracle oracle) {
    return new KnownBugMatcher(this, oracle);
  }

  /** The bugs that {@code backend} is said to have, and has. */
  public List<KnownBug> presentIn(Backend backend) {
    List<KnownBug> fixed = fixedIn(backend);
    return of(backend).stream()
        .map(KnownBugsFile.Entry::bug)
        .filter(bug -> !fixed.contains(bug))
        .toList();
  }

  /** The bugs that {@code backend} is said to have, but whose cases pass. */
  public List<KnownBug> fixedIn(Backend backend) {
    List<KnownBugsFile.Entry> said = of(backend);
    Backend quick = Timeouts.forLikelyHangs(backend);
    List<CompletableFuture<List<KnownBug>>> shares = new ArrayList<>();
    for (int first = 0; first < Math.min(THREADS, said.size()); first++) {
      List<KnownBugsFile.Entry> share =
          IntStream.iterate(first, i -> i < said.size(), i -> i + THREADS)
              .mapToObj(said::get)
              .toList();
      shares.add(
          CompletableFuture.supplyAsync(
              () -> passing(share, quick), Futures.onDaemonThreads("known")));
    }
    List<KnownBug> fixed = shares.stream().flatMap(share -> Futures.join(share).stream()).toList();
    return said.stream().map(KnownBugsFile.Entry::bug).filter(fixed::contains).toList();
  }

  private static List<KnownBug> passing(List<KnownBugsFile.Entry> share, Backend backend) {
    Iterator<Verdict> verdicts;
    try (Oracle oracle = new Oracle(backend)) {
      verdicts =
          oracle.judge(share.stream().flatMap(it -> it.cases().stream()).toList()).iterator();
    }
    List<KnownBug> passing = new ArrayList<>();
    for (KnownBugsFile.Entry entry : share) {
      boolean passes = !entry.cases().isEmpty();
      for (int i = 0; i < entry.cases().size(); i++) {
        passes &= verdicts.next() instanceof Verdict.Pass;
      }
      if (passes) {
        passing.add(entry.bug());
      }
    }
    return passing;
  }
}
