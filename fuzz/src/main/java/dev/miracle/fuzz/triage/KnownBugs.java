package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.text.MirPrinter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

  /** Only the bugs that have a case for {@code platform}. */
  public KnownBugs on(Platform platform) {
    return new KnownBugs(
        entries.stream()
            .filter(entry -> entry.cases().stream().anyMatch(each -> each.platform() == platform))
            .toList());
  }

  /** Judges the cases of the bugs that the oracle's backend is said to have. */
  public Matcher against(Oracle oracle) {
    return new Matcher(
        oracle, entries.stream().filter(entry -> entry.affects().test(oracle.backend())).toList());
  }

  /** The known bugs as one backend shows them. It serves the thread of its oracle. */
  public static final class Matcher {
    private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(60);

    private record Shown(KnownBug bug, Failure failure, Shape shape) {}

    /** Every run starts with the known cases, and should not wait long for one that hangs. */
    private final Oracle prompt;

    private final Diagnoser diagnoser;
    private final List<Shown> shown = new ArrayList<>();
    private final List<KnownBug> fixed = new ArrayList<>();
    private final Map<Shown, Signature> signatures = new HashMap<>();

    private Matcher(Oracle oracle, List<KnownBugsFile.Entry> entries) {
      diagnoser = new Diagnoser(oracle);
      List<Case> cases = entries.stream().flatMap(each -> each.cases().stream()).toList();
      prompt = oracle.with(Impatience.brisk(oracle.backend()));
      Iterator<Verdict> verdicts = prompt.judge(cases).iterator();
      for (KnownBugsFile.Entry entry : entries) {
        boolean passes = !entry.cases().isEmpty();
        for (Case subject : entry.cases()) {
          Verdict verdict = verdicts.next();
          passes &= verdict instanceof Verdict.Pass;
          if (Failure.isBackendFault(verdict)) {
            Shape shape = Shape.of(subject.function());
            shown.add(new Shown(entry.bug(), Failure.of(subject, verdict), shape));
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
      List<Shown> alike = onPlatformOf(subject);
      if (alike.isEmpty() || !Failure.isBackendFault(verdict)) {
        return Optional.empty();
      }
      return withBody(subject, alike)
          .or(() -> match(subject, diagnose(Failure.of(subject, verdict)).signature()));
    }

    /** Diagnosing is dear, so it is spent on the cases that share an opcode or the rule. */
    Optional<KnownBug> match(Case minimal, Signature signature) {
      if (signature.blame().ground() == Blame.Ground.NONE) {
        return Optional.empty();
      }
      List<Shown> alike = onPlatformOf(minimal);
      return withBody(minimal, alike)
          .or(
              () ->
                  suspects(alike, signature).stream()
                      .filter(each -> signature(each).isSameBug(signature))
                      .map(Shown::bug)
                      .findFirst());
    }

    /** Whether such a failure could turn out to be known, once it is minimized. */
    boolean mayMatch(Verdict verdict, Shape raw) {
      return shown.stream()
          .filter(each -> Signature.lookAlike(each.failure().verdict(), verdict))
          .anyMatch(each -> each.shape().likeness(raw) > 0);
    }

    /** The bugs that a finding shows. That takes more than to be grouped with one. */
    public List<KnownBug> shownBy(Case minimal, SavedFinding finding) {
      return shownBy(minimal, finding.signature());
    }

    /** The same for one of its {@link Variants}, of which only the case is stored. */
    public List<KnownBug> shownBy(Case variant) {
      Verdict verdict = prompt.statedInputsOnly().judge(variant);
      return Failure.isBackendFault(verdict)
          ? shownBy(variant, signature(Failure.of(variant, verdict)))
          : List.of();
    }

    private List<KnownBug> shownBy(Case minimal, Signature found) {
      return onPlatformOf(minimal).stream()
          .filter(each -> found.reproduces(signature(each)))
          .map(Shown::bug)
          .distinct()
          .toList();
    }

    /** The listed bugs whose cases fail on this backend. */
    public List<KnownBug> present() {
      return shown.stream().map(Shown::bug).distinct().toList();
    }

    private List<Shown> suspects(List<Shown> alike, Signature signature) {
      List<Failure> sameVerdict =
          alike.stream()
              .map(Shown::failure)
              .filter(each -> signature.isShownBy(each.verdict()))
              .toList();
      List<Failure> cured = diagnoser.blamer().needingRule(signature.blame(), sameVerdict);
      Map<Shown, Double> scores = new LinkedHashMap<>();
      for (Shown each : alike) {
        Shape shape = each.shape();
        double score = signature.likeness(shape) + (cured.contains(each.failure()) ? 1 : 0);
        boolean mayMatch = score > 0 || signature.blame().ground() == Blame.Ground.FLAG;
        if ((mayMatch && sameVerdict.contains(each.failure()))
            || signature.shape().foldsLike(shape)) {
          scores.put(each, score);
        }
      }
      return scores.keySet().stream()
          .sorted(Comparator.<Shown, Double>comparing(scores::get).reversed())
          .toList();
    }

    private List<Shown> onPlatformOf(Case subject) {
      return shown.stream()
          .filter(each -> each.failure().subject().platform() == subject.platform())
          .toList();
    }

    private static Optional<KnownBug> withBody(Case subject, List<Shown> among) {
      String body = body(subject);
      return among.stream()
          .filter(each -> body(each.failure().subject()).equals(body))
          .map(Shown::bug)
          .findFirst();
    }

    private Signature signature(Shown known) {
      return signatures.computeIfAbsent(known, each -> signature(each.failure()));
    }

    /** Each step in shrinking a hang waits for a time limit, and a known case is small already. */
    private Signature signature(Failure known) {
      return known.verdict() instanceof Verdict.Hang
          ? Signature.of(known, diagnoser.blamer().blame(known))
          : diagnose(known).signature();
    }

    private Diagnosis diagnose(Failure failure) {
      return diagnoser.diagnoseWithCore(failure, DIAGNOSIS_LIMIT, () -> false);
    }

    private static String body(Case subject) {
      return MirPrinter.print(LinkUnit.of(subject.function()).renamed("f").functions().get(0));
    }
  }
}
