package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.EarlierCase;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.SameCause;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells which listed bug a failure of one backend is. It serves the thread of its oracle. */
public final class KnownBugMatcher {
  private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(60);

  private record Listed(KnownBug bug, EarlierCase earlier) {}

  private record RuleTrial(Target target, Blame blame, Verdict.Kind kind) {}

  private final Oracle oracle;
  private final Diagnoser diagnoser;
  private final Blamer quickBlamer;
  private final List<Listed> listed = new ArrayList<>();
  private final Map<RuleTrial, List<Listed>> trials = new HashMap<>();

  KnownBugMatcher(Oracle oracle, List<KnownBugsFile.Entry> entries) {
    this.oracle = oracle;
    diagnoser = new Diagnoser(oracle);
    quickBlamer = new Blamer(oracle.with(Timeouts.forLikelyHangs(oracle.backend())));
    for (KnownBugsFile.Entry entry : entries) {
      for (Case each : entry.cases()) {
        listed.add(new Listed(entry.bug(), new EarlierCase(each, oracle, diagnoser.blamer())));
      }
    }
  }

  /** The entry that has this very case, with the same inputs. */
  public Optional<KnownBug> listing(Case subject) {
    return on(subject).filter(each -> each.earlier().is(subject)).map(Listed::bug).findFirst();
  }

  /** The bug that {@code subject} shows. It is minimized only if nothing cheaper settles that. */
  public Optional<KnownBug> match(Case subject, Verdict verdict) {
    if (!Failure.isBackendFault(verdict)) {
      return Optional.empty();
    }
    return listing(subject).or(() -> matchUnlisted(Failure.of(subject, verdict)));
  }

  private Optional<KnownBug> matchUnlisted(Failure failure) {
    CaseOutline outline = CaseOutline.of(failure.subject());
    List<Listed> suspects =
        suspects(failure.subject(), outline)
            .filter(each -> each.earlier().failingWith(failure.verdict().kind()).isPresent())
            .toList();
    if (noLarger(failure.subject(), outline).findAny().isEmpty()
        || failsOnlyInItsBatch(failure)
        || (suspects.isEmpty() && diagnoser.blamer().blame(failure).rule() == null)) {
      return Optional.empty();
    }
    return suspects.stream()
        .filter(each -> outline.covers(each.earlier().outline) && endsLike(failure, each.earlier()))
        .map(Listed::bug)
        .findFirst()
        .or(
            () -> {
              Diagnosis found =
                  diagnoser.diagnose(failure, Deadline.after(DIAGNOSIS_LIMIT), best -> {});
              return match(found.minimal().subject(), found.signature());
            });
  }

  /** Any switch would seem to cure such a failure. */
  private boolean failsOnlyInItsBatch(Failure failure) {
    Oracle quick = oracle.with(Timeouts.forVariantsOf(failure, oracle.backend()));
    return failure.shownAgainBy(quick, failure.subject()).isEmpty();
  }

  /**
   * Whether it dies in the frames of the listed case, or goes wrong in that case's pass and rule.
   */
  private boolean endsLike(Failure failure, EarlierCase earlier) {
    FailureSignature listedAs = earlier.failingWith(failure.verdict().kind()).orElseThrow();
    return SameCause.diesLike(failure.verdict(), listedAs)
        || (listedAs.isShownBy(failure.verdict())
            && !diagnoser.blamer().curedWithoutRule(listedAs.blame(), List.of(failure)).isEmpty()
            && diagnoser.blamer().locate(failure).overlaps(listedAs.blame()));
  }

  /** For a failure that has been minimized. */
  public Optional<KnownBug> match(Case subject, FailureSignature signature) {
    CaseOutline outline = CaseOutline.of(subject);
    Predicate<Listed> explains = each -> each.earlier().explains(signature, subject);
    return listing(subject)
        .or(
            () ->
                suspects(subject, outline)
                    .filter(explains)
                    .findFirst()
                    .or(
                        () ->
                            noLarger(subject, outline)
                                .filter(each -> mayNeedRuleOf(signature, subject).contains(each))
                                .filter(explains)
                                .findFirst())
                    .map(Listed::bug));
  }

  /** Quite different opcodes can lead to one rule. This finds its cases in one batch. */
  private List<Listed> mayNeedRuleOf(FailureSignature found, Case model) {
    return trials.computeIfAbsent(
        new RuleTrial(model.target(), found.blame().withWrittenRule(), found.verdict()),
        trial -> {
          List<Case> cases = on(model).map(each -> each.earlier().subject).toList();
          List<Case> changed = quickBlamer.otherwiseWithoutRule(trial.blame(), trial.kind(), cases);
          return on(model).filter(each -> changed.contains(each.earlier().subject)).toList();
        });
  }

  /** Whether such a failure could turn out to be known, once it is minimized. */
  public boolean mayMatch(Case subject) {
    return noLarger(subject, CaseOutline.of(subject)).findAny().isPresent();
  }

  /** A case that is smaller than a listed one is another bug. */
  private Stream<Listed> noLarger(Case subject, CaseOutline outline) {
    return on(subject).filter(each -> each.earlier().outline.operations() <= outline.operations());
  }

  /** The most alike come first. */
  private Stream<Listed> suspects(Case subject, CaseOutline outline) {
    return noLarger(subject, outline)
        .filter(each -> each.earlier().outline.sharesWorkWith(outline))
        .sorted(
            Comparator.comparingDouble(
                each -> -each.earlier().outline.shape().likeness(outline.shape())));
  }

  private Stream<Listed> on(Case subject) {
    return listed.stream().filter(each -> each.earlier().subject.target().equals(subject.target()));
  }
}
