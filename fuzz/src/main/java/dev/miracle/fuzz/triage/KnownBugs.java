package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The bugs that a {@code --known} file lists. */
public final class KnownBugs {
  public static final KnownBugs NONE = new KnownBugs(List.of());
  private static final Pattern DOTTED = Pattern.compile("\\d+(\\.\\d+){2}");

  private final List<KnownBugsFile.Entry> entries;

  private KnownBugs(List<KnownBugsFile.Entry> entries) {
    this.entries = entries;
  }

  /** Reads the list and every case on it, or throws {@code InputException}. */
  public static KnownBugs load(Path file) {
    return new KnownBugs(new KnownBugsFile(file).read());
  }

  /** Judges the cases whose versions include the oracle's backend. */
  public Matcher against(Oracle oracle) {
    String version = version(oracle.backend());
    return new Matcher(
        oracle, entries.stream().filter(entry -> entry.versions().contains(version)).toList());
  }

  private static String version(Backend backend) {
    if (!(backend instanceof LlcBackend llc)) {
      return Versions.BUILT_IN;
    }
    return DOTTED
        .matcher(llc.version())
        .results()
        .map(MatchResult::group)
        .filter(dotted -> dotted.startsWith(llc.major() + "."))
        .findFirst()
        .orElse(Integer.toString(llc.major()));
  }

  /** The known bugs as one backend shows them. It serves the thread of its oracle. */
  public static final class Matcher {
    private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(30);

    private record Shown(KnownBug bug, Failure failure) {}

    private final Diagnoser diagnoser;
    private final List<Shown> shown = new ArrayList<>();
    private final List<KnownBug> fixed = new ArrayList<>();
    private final Map<Shown, Signature> signatures = new HashMap<>();

    private Matcher(Oracle oracle, List<KnownBugsFile.Entry> entries) {
      diagnoser = new Diagnoser(oracle);
      Iterator<Verdict> verdicts =
          oracle.judge(entries.stream().flatMap(each -> each.cases().stream()).toList()).iterator();
      for (KnownBugsFile.Entry entry : entries) {
        boolean passes = !entry.cases().isEmpty();
        for (Case subject : entry.cases()) {
          Verdict verdict = verdicts.next();
          passes &= verdict instanceof Verdict.Pass;
          if (Failure.isBackendFault(verdict)) {
            shown.add(new Shown(entry.bug(), Failure.of(subject, verdict)));
          }
        }
        if (passes) {
          fixed.add(entry.bug());
        }
      }
    }

    /** The bugs that this backend should have, but whose cases pass. */
    public List<KnownBug> fixed() {
      return List.copyOf(fixed);
    }

    /** The known cases that fail on this backend. */
    public List<Case> active() {
      return shown.stream().map(each -> each.failure().subject()).toList();
    }

    /** The bug that {@code subject} shows: by being its case, or else by blame and shape. */
    public Optional<KnownBug> match(Case subject, Verdict verdict) {
      if (!Failure.isBackendFault(verdict) || alike(subject, verdict).isEmpty()) {
        return Optional.empty();
      }
      String body = body(subject);
      return shown.stream()
          .filter(each -> body(each.failure().subject()).equals(body))
          .map(Shown::bug)
          .findFirst()
          .or(() -> match(diagnose(Failure.of(subject, verdict))));
    }

    Optional<KnownBug> match(Diagnosis diagnosis) {
      Signature signature = diagnosis.signature();
      return alike(diagnosis.minimal().subject(), diagnosis.minimal().verdict()).stream()
          .filter(each -> signature(each).isSameBug(signature))
          .map(Shown::bug)
          .findFirst();
    }

    private List<Shown> alike(Case subject, Verdict verdict) {
      return shown.stream()
          .filter(each -> each.failure().subject().platform() == subject.platform())
          .filter(each -> each.failure().verdict().kind() == verdict.kind())
          .toList();
    }

    private Signature signature(Shown known) {
      return signatures.computeIfAbsent(known, each -> diagnose(each.failure()).signature());
    }

    private Diagnosis diagnose(Failure failure) {
      BooleanSupplier late = Deadline.after(DIAGNOSIS_LIMIT);
      return diagnoser.diagnose(failure, late, best -> {});
    }

    private static String body(Case subject) {
      MachineFunction anonymous = subject.function().copy();
      anonymous.setName("f");
      return MirPrinter.print(anonymous);
    }
  }
}
