package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.RunSlicer;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Finds the evidence that raw failures show a bug again without minimizing them, in a few batches
 * whatever their number.
 */
final class RepeatFinder {
  /** A failure that shows the bug of {@code finding}, in one of its forms. */
  record Repeat(Failure failure, OpenFinding finding, Evidence form) {}

  /** One failure's shape, and the slices and switches that have been tried on it. */
  private record Attempts(OpcodeShape whole, Set<OpcodeShape> slices, Set<List<Object>> switches) {}

  private final Oracle oracle;
  private final Blamer blamer;
  private final Map<Failure, Attempts> attempts = new HashMap<>();

  /** What each slice that has been minimized turned out to be. */
  private final Map<List<Object>, OpenFinding> bySlice = new HashMap<>();

  RepeatFinder(Oracle patient) {
    oracle =
        patient
            .with(Timeouts.forSifting(patient.backend()))
            .statedInputsOnly()
            .withoutVerification();
    blamer = new Blamer(oracle);
  }

  /** The crashes that die where a finding does. This takes no run of the compiler. */
  List<Repeat> byFrames(List<Failure> raw, List<OpenFinding> findings) {
    List<Repeat> repeats = new ArrayList<>();
    for (Failure failure : raw) {
      suspicions(failure, findings)
          .filter(
              it ->
                  it.form.signature().diesLike(failure.verdict())
                      && (it.form.signature().hasSiteOfItsOwn() || hasShape(it)))
          .findFirst()
          .ifPresent(repeats::add);
    }
    return repeats;
  }

  /** The failures that go away with a switch of {@code finding}, and go wrong in its pass. */
  Collection<Repeat> bySwitch(List<Failure> raw, OpenFinding finding) {
    Map<List<Object>, Map<Failure, Repeat>> trials = new LinkedHashMap<>();
    for (Failure failure : raw) {
      suspicions(failure, List.of(finding))
          .forEach(
              it -> {
                Blame blame = it.form.signature().blame();
                List<Object> option = Arrays.asList(blame.firstPass(), blame.writtenRule());
                if ((blamer.hasSwitch(blame, failure.subject().target()) || isRejected(blame))
                    && (blame.ground() == Blame.Ground.ENCODING || hasShape(it))
                    && !needsMinimalCase(finding, blame)
                    && attemptsOn(failure).switches.add(option)) {
                  trials.computeIfAbsent(option, unused -> new LinkedHashMap<>()).put(failure, it);
                }
              });
    }
    Map<Failure, Repeat> repeats = new LinkedHashMap<>();
    for (Map<Failure, Repeat> trial : trials.values()) {
      Blame blame = trial.values().iterator().next().form.signature().blame();
      List<Failure> tried = List.copyOf(trial.keySet());
      for (Failure cured : isRejected(blame) ? tried : blamer.cured(blame, tried)) {
        if (bearsOut(cured, blame)) {
          repeats.putIfAbsent(cured, trial.get(cured));
        }
      }
    }
    return repeats.values();
  }

  /**
   * Skipping a scheduler cures many bugs, and most functions hold its shape, so that is no excuse.
   */
  private static boolean needsMinimalCase(OpenFinding finding, Blame blame) {
    return finding.isExcused() && blame.ground() == Blame.Ground.SKIPPING;
  }

  /** Whether the compiler's verifier names the wrong instruction, and needs no switch to. */
  private static boolean isRejected(Blame blame) {
    return blame.ground() == Blame.Ground.INVALID && blame.rule() != null;
  }

  /** Any switch seems to cure what needs its batch, and a sound rule can lead to a later fault. */
  private boolean bearsOut(Failure cured, Blame blame) {
    if (isRejected(blame)) {
      return blamer.goesWrongAt(blame, cured);
    }
    boolean isSeenAlone = blame.wasObserved() && cured.verdict() instanceof Verdict.Miscompile;
    return (isSeenAlone
            || blame.ground() == Blame.Ground.ENCODING
            || cured.showsAloneOn(oracle.with(Timeouts.forVariantsOf(cured, oracle.backend()))))
        && (!blame.wasObserved() || blamer.goesWrongAt(blame, cured));
  }

  /**
   * The failures that hold a finding's case, which fails on the values that it meets there.
   *
   * @param parts is told of a failure with a slice that fails, but has to be minimized
   */
  Collection<Repeat> bySlices(
      List<Failure> raw, List<OpenFinding> findings, BiConsumer<Failure, Failure> parts) {
    Map<Boolean, Map<Case, Repeat>> byHanging = new LinkedHashMap<>();
    for (Failure failure : raw) {
      List<Repeat> suspicions =
          suspicions(failure, findings)
              .filter(this::hasShape)
              // A slice compiles to other code, so a switch that did not cure the whole prevails.
              .filter(
                  it -> !blamer.hasSwitch(it.form.signature().blame(), failure.subject().target()))
              .filter(it -> attemptsOn(failure).slices.add(it.form.outline().shape()))
              .toList();
      Optional<RunSlicer> run =
          suspicions.isEmpty() || failure.program() instanceof IrProgram
              ? Optional.empty()
              : RunSlicer.of(failure.subject());
      for (Repeat suspicion : run.isEmpty() ? List.<Repeat>of() : suspicions) {
        OpcodeShape shape = suspicion.form.outline().shape();
        run.get()
            .around(shape::involves, shape::occursAmong)
            .forEach(
                slice ->
                    byHanging
                        .computeIfAbsent(
                            failure.verdict() instanceof Verdict.Hang,
                            unused -> new LinkedHashMap<>())
                        .put(slice, suspicion));
      }
    }
    Map<Failure, Repeat> repeats = new LinkedHashMap<>();
    Map<Failure, Failure> failingParts = new LinkedHashMap<>();
    byHanging.forEach(
        (hangs, slices) -> {
          Oracle judge =
              hangs ? oracle.with(Timeouts.forVariantsOfHangs(oracle.backend())) : oracle;
          Iterator<Verdict> verdicts = judge.judge(List.copyOf(slices.keySet())).iterator();
          slices.forEach(
              (slice, suspicion) -> {
                Verdict verdict = verdicts.next();
                if (suspicion.form.signature().isShownBy(verdict)
                    && !repeats.containsKey(suspicion.failure)) {
                  Failure part = Failure.of(slice, verdict);
                  recognized(part, suspicion.failure, findings)
                      .ifPresentOrElse(
                          repeat -> repeats.put(repeat.failure, repeat),
                          () -> failingParts.putIfAbsent(suspicion.failure, part));
                }
              });
        });
    failingParts.keySet().removeAll(repeats.keySet());
    failingParts.forEach(parts);
    return repeats.values();
  }

  /**
   * Whether wrong code needs a special input shows only in minimizing, and an excuse needs that.
   */
  private Optional<Repeat> recognized(Failure part, Failure whole, List<OpenFinding> findings) {
    CaseOutline outline = CaseOutline.of(part.subject());
    OpenFinding remembered = bySlice.get(formOf(part));
    return suspicions(whole, findings)
        .filter(
            it -> {
              FailureSignature signature = it.form.signature();
              Blame blame = signature.blame();
              if (it.finding.equals(remembered)
                  && (blame.wasObserved() || !it.finding.isExcused())) {
                return true;
              }
              return blame.wasObserved()
                  && blame.rule() == null
                  && it.finding.sharesKeyWith(
                      Evidence.keysOfCase(signature, outline, part.subject().target()))
                  && blamer.locate(part).equals(blame);
            })
        .findFirst();
  }

  /** Learns that {@code part}, a slice, has been minimized to a case of {@code finding}. */
  void remember(Failure part, OpenFinding finding) {
    bySlice.put(formOf(part), finding);
  }

  private static List<Object> formOf(Failure part) {
    return List.of(part.verdict().kind(), CaseOutline.of(part.subject()).steps());
  }

  /** Whether a finding has a verdict like that of {@code failure}, and a shape that it contains. */
  boolean looksLikeAny(Failure failure, List<OpenFinding> findings) {
    return suspicions(failure, findings).anyMatch(this::hasShape);
  }

  private static Stream<Repeat> suspicions(Failure failure, List<OpenFinding> findings) {
    return findings.stream()
        .flatMap(
            finding ->
                finding.forms().stream()
                    .filter(form -> form.signature().isShownBy(failure.verdict()))
                    .map(form -> new Repeat(failure, finding, form)));
  }

  private boolean hasShape(Repeat suspicion) {
    return suspicion.form.outline().shape().occursIn(shapeOf(suspicion.failure));
  }

  OpcodeShape shapeOf(Failure failure) {
    return attemptsOn(failure).whole;
  }

  private Attempts attemptsOn(Failure failure) {
    return attempts.computeIfAbsent(
        failure,
        key -> new Attempts(OpcodeShape.of(key.program()), new HashSet<>(), new HashSet<>()));
  }

  void forget(Failure failure) {
    attempts.remove(failure);
  }
}
