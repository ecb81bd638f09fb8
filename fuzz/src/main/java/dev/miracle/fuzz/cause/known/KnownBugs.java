package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The bugs that a {@code --known} file lists. */
public final class KnownBugs {
  public static final KnownBugs NONE = new KnownBugs(List.of());

  private final List<KnownBugsFile.Entry> entries;

  private KnownBugs(List<KnownBugsFile.Entry> entries) {
    this.entries = entries;
  }

  /** Reads the list and every case on it, or throws {@code InputException}. */
  public static KnownBugs load(Path file) {
    return new KnownBugs(new KnownBugsFile(file).read());
  }

  /** Only the bugs that have a case for {@code target}. */
  public KnownBugs on(Target target) {
    return new KnownBugs(
        entries.stream()
            .filter(entry -> entry.cases().stream().anyMatch(each -> each.target().equals(target)))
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
    return new KnownBugMatcher(oracle, of(oracle.backend()));
  }

  /** The bugs that the oracle's backend is said to have, but whose cases pass. */
  public List<KnownBug> fixedIn(Oracle oracle) {
    Oracle quick = oracle.with(Timeouts.forLikelyHangs(oracle.backend()));
    Iterator<Verdict> verdicts = quick.judge(casesOf(oracle.backend())).iterator();
    List<KnownBug> fixed = new ArrayList<>();
    for (KnownBugsFile.Entry entry : of(oracle.backend())) {
      boolean passes = !entry.cases().isEmpty();
      for (int i = 0; i < entry.cases().size(); i++) {
        passes &= verdicts.next() instanceof Verdict.Pass;
      }
      if (passes) {
        fixed.add(entry.bug());
      }
    }
    return fixed;
  }
}
