package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.blame.Blamer;
import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.fuzz.minimize.Slices;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Recognises the raw failures that show a bug again, in a few batches whatever their number. */
final class Repeats {
  /** One of the ways in which a group's bug has shown itself. */
  private record Guise(Group group, Signature signature) {}

  private record Suspicion(Failure failure, Guise guise, Case slice) {}

  /** One failure's shape, and the slices, the cores and the rules that have been tried on it. */
  private record Attempts(Shape whole, Set<Signature> slices, Set<Core> cores, Set<Blame> rules) {}

  private record Core(String pass, Shape shape) {}

  private final Oracle oracle;
  private final Blamer blamer;
  private final Map<Failure, Attempts> attempts = new HashMap<>();

  Repeats(Oracle patient) {
    oracle =
        patient.with(Impatience.brisk(patient.backend())).statedInputsOnly().withoutVerification();
    blamer = new Blamer(oracle);
  }

  /** A part of a failure that has the shape of a group, and fails like it. */
  record Slice(Failure failing, Group group, Signature signature) {
    /** Wrong code from the same opcodes, with no rule to blame, can well be another bug. */
    boolean isEvidence() {
      Verdict verdict = failing.verdict();
      return signature.blame().rule() != null
          || verdict instanceof Verdict.Hang
          || SameCause.diesLike(verdict, signature);
    }
  }

  Map<Failure, Slice> bySlices(List<Failure> raw, List<Group> groups) {
    List<Suspicion> suspicions = new ArrayList<>();
    for (Failure failure : raw) {
      List<Guise> guises =
          guises(failure, groups).stream()
              .filter(guise -> isWorthSlicing(guise.signature()))
              .filter(guise -> attemptsOn(failure).slices().add(guise.signature()))
              .toList();
      Optional<Slices> run = guises.isEmpty() ? Optional.empty() : Slices.of(failure);
      for (Guise guise : guises) {
        around(guise.signature().shape(), run)
            .forEach(slice -> suspicions.add(new Suspicion(failure, guise, slice)));
      }
    }
    return confirmed(suspicions);
  }

  /**
   * The same with the cores of groups, and slices of what their blamed passes were given. That MIR
   * takes a run of the compiler for each failure, so this is for those that plain slices leave.
   */
  Map<Failure, Slice> byCores(List<Failure> raw, List<Group> groups, BooleanSupplier stopped) {
    List<Suspicion> suspicions = new ArrayList<>();
    for (Failure failure : raw) {
      for (Guise guise : guises(failure, groups)) {
        Shape core = guise.signature().core();
        if (core != null
            && !stopped.getAsBoolean()
            && attemptsOn(failure)
                .cores()
                .add(new Core(guise.signature().blame().firstPass(), core))) {
          Optional<Slices> run =
              blamer
                  .functionBefore(guise.signature().blame(), failure)
                  .map(
                      given ->
                          new Failure(failure.subject().withFunction(given), failure.verdict()))
                  .flatMap(Slices::of);
          around(core, run).forEach(slice -> suspicions.add(new Suspicion(failure, guise, slice)));
        }
      }
    }
    return confirmed(suspicions);
  }

  private static List<Case> around(Shape shape, Optional<Slices> run) {
    return run.map(each -> each.around(shape::involves, shape::occursAmong)).orElse(List.of());
  }

  private Map<Failure, Slice> confirmed(List<Suspicion> suspicions) {
    Map<Failure, Slice> repeats = new LinkedHashMap<>();
    suspicions.stream()
        .collect(
            Collectors.partitioningBy(each -> each.failure().verdict() instanceof Verdict.Hang))
        .values()
        .stream()
        .filter(alike -> !alike.isEmpty())
        .forEach(
            alike ->
                repeats.putAll(
                    confirmedBy(
                        Impatience.towards(alike.get(0).failure(), oracle.backend()), alike)));
    return repeats;
  }

  private Map<Failure, Slice> confirmedBy(Backend backend, List<Suspicion> suspicions) {
    Iterator<Verdict> verdicts =
        oracle.with(backend).judge(suspicions.stream().map(Suspicion::slice).toList()).iterator();
    Map<Blame, Map<Failure, Suspicion>> failingSlices = new LinkedHashMap<>();
    for (Suspicion suspicion : suspicions) {
      Signature signature = suspicion.guise().signature();
      Verdict verdict = verdicts.next();
      if (signature.isShownBy(verdict) && stopsInSamePass(suspicion.slice(), verdict, signature)) {
        failingSlices
            .computeIfAbsent(signature.blame().withWrittenRule(), unused -> new LinkedHashMap<>())
            .put(Failure.of(suspicion.slice(), verdict), suspicion);
      }
    }
    Map<Failure, Slice> repeats = new LinkedHashMap<>();
    failingSlices.forEach(
        (blame, bySlice) -> {
          for (Failure slice : owedTo(blame, List.copyOf(bySlice.keySet()))) {
            Suspicion met = Objects.requireNonNull(bySlice.get(slice));
            repeats.putIfAbsent(
                met.failure(), new Slice(slice, met.guise().group(), met.guise().signature()));
          }
        });
    return repeats;
  }

  private boolean stopsInSamePass(Case slice, Verdict verdict, Signature signature) {
    return !(verdict instanceof Verdict.Hang)
        || blamer.locate(Failure.of(slice, verdict)).overlaps(signature.blame());
  }

  /** Any switch would seem to cure a failure that needs the other functions of its batch. */
  boolean failsAlone(Failure failure) {
    Oracle quick = oracle.with(Impatience.towards(failure, oracle.backend()));
    return failure.shownAgainBy(quick, failure.subject()).isPresent();
  }

  /** Another rule for the same opcodes may have a bug of its own. */
  private List<Failure> owedTo(Blame blame, List<Failure> slices) {
    return blame.rule() == null ? slices : blamer.needingRule(blame, slices);
  }

  /** A crash or a hang costs a run of the compiler, where a cure costs next to nothing. */
  private static boolean isWorthSlicing(Signature signature) {
    return signature.verdict() == Verdict.Kind.MISCOMPILE || signature.blame().rule() == null;
  }

  /** Whether a group has a verdict like that of {@code failure}, and a shape that it contains. */
  boolean looksLikeAny(Failure failure, List<Group> groups) {
    return !guises(failure, groups).isEmpty();
  }

  Shape shapeOf(Failure failure) {
    return attemptsOn(failure).whole();
  }

  private List<Guise> guises(Failure failure, List<Group> groups) {
    Shape whole = shapeOf(failure);
    List<Guise> guises = new ArrayList<>();
    for (Group group : groups) {
      for (Signature signature : group.signaturesLike(failure)) {
        if (signature.shape().occursIn(whole)) {
          guises.add(new Guise(group, signature));
        }
      }
    }
    return guises;
  }

  /** The failures that go away with a rule of {@code group}. */
  Set<Failure> byRule(List<Failure> raw, Group group) {
    Map<Blame, List<Failure>> trials = new LinkedHashMap<>();
    for (Failure failure : raw) {
      for (Signature signature : group.signaturesLike(failure)) {
        Blame blame = signature.blame();
        // To try a hang costs its time limit, unless the rule is the right one.
        boolean isWorthTrying =
            !(failure.verdict() instanceof Verdict.Hang || group.known != null)
                || signature.shape().likeness(shapeOf(failure)) > 0;
        if (blame.rule() != null && isWorthTrying && attemptsOn(failure).rules().add(blame)) {
          trials.computeIfAbsent(blame, unused -> new ArrayList<>()).add(failure);
        }
      }
    }
    Set<Failure> cured = new LinkedHashSet<>();
    trials.forEach(
        (blame, failures) -> {
          failures.removeIf(cured::contains);
          cured.addAll(blamer.curedWithoutRule(blame, failures));
        });
    return cured;
  }

  private Attempts attemptsOn(Failure failure) {
    return attempts.computeIfAbsent(
        failure,
        key ->
            new Attempts(
                Shape.of(key.function()), new HashSet<>(), new HashSet<>(), new HashSet<>()));
  }

  void forget(Failure failure) {
    attempts.remove(failure);
  }
}
