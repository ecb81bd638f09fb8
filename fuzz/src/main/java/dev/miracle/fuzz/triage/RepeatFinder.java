package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.cause.SameCause;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.RunSlicer;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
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
final class RepeatFinder {
  /** One of the ways in which a finding's bug has shown itself. */
  private record FindingForm(FindingBuilder finding, FailureSignature signature) {}

  private record Suspicion(Failure failure, FindingForm form, Case slice) {}

  /** One failure's shape, and the slices, the cores and the rules that have been tried on it. */
  private record Attempts(
      OpcodeShape whole, Set<FailureSignature> slices, Set<Core> cores, Set<Blame> rules) {}

  private record Core(String pass, OpcodeShape shape) {}

  private final Oracle oracle;
  private final Blamer blamer;
  private final Map<Failure, Attempts> attempts = new HashMap<>();

  RepeatFinder(Oracle patient) {
    oracle =
        patient
            .with(Timeouts.forSifting(patient.backend()))
            .statedInputsOnly()
            .withoutVerification();
    blamer = new Blamer(oracle);
  }

  /** A part of a failure that has the shape of a finding, and fails like it. */
  record Slice(Failure failing, FindingBuilder finding, FailureSignature signature) {
    /** Wrong code from the same opcodes, with no rule to blame, can well be another bug. */
    boolean isEvidence() {
      Verdict verdict = failing.verdict();
      return signature.blame().rule() != null
          || verdict instanceof Verdict.Hang
          || SameCause.diesLike(verdict, signature);
    }
  }

  Map<Failure, Slice> bySlices(List<Failure> raw, List<FindingBuilder> findings) {
    List<Suspicion> suspicions = new ArrayList<>();
    for (Failure failure : raw) {
      List<FindingForm> forms =
          forms(failure, findings).stream()
              .filter(form -> isWorthSlicing(form.signature()))
              .filter(form -> attemptsOn(failure).slices().add(form.signature()))
              .toList();
      Optional<RunSlicer> run =
          forms.isEmpty() ? Optional.empty() : RunSlicer.of(failure.subject());
      for (FindingForm form : forms) {
        around(form.signature().shape(), run)
            .forEach(slice -> suspicions.add(new Suspicion(failure, form, slice)));
      }
    }
    return confirmed(suspicions);
  }

  /**
   * The same with the cores of findings, and slices of what their blamed passes were given. That
   * MIR takes a run of the compiler for each failure, so this is for those that plain slices leave.
   */
  Map<Failure, Slice> byCores(
      List<Failure> raw, List<FindingBuilder> findings, BooleanSupplier stopped) {
    List<Suspicion> suspicions = new ArrayList<>();
    for (Failure failure : raw) {
      for (FindingForm form : forms(failure, findings)) {
        OpcodeShape core = form.signature().core();
        if (core != null
            && !stopped.getAsBoolean()
            && attemptsOn(failure)
                .cores()
                .add(new Core(form.signature().blame().firstPass(), core))) {
          Optional<RunSlicer> run =
              blamer
                  .functionBefore(form.signature().blame(), failure)
                  .map(
                      given ->
                          new Failure(failure.subject().withFunction(given), failure.verdict()))
                  .flatMap(each -> RunSlicer.of(each.subject()));
          around(core, run).forEach(slice -> suspicions.add(new Suspicion(failure, form, slice)));
        }
      }
    }
    return confirmed(suspicions);
  }

  private static List<Case> around(OpcodeShape shape, Optional<RunSlicer> run) {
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
                        Timeouts.forVariantsOf(alike.get(0).failure(), oracle.backend()), alike)));
    return repeats;
  }

  private Map<Failure, Slice> confirmedBy(Backend backend, List<Suspicion> suspicions) {
    Iterator<Verdict> verdicts =
        oracle.with(backend).judge(suspicions.stream().map(Suspicion::slice).toList()).iterator();
    Map<Blame, Map<Failure, Suspicion>> failingSlices = new LinkedHashMap<>();
    for (Suspicion suspicion : suspicions) {
      FailureSignature signature = suspicion.form().signature();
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
                met.failure(), new Slice(slice, met.form().finding(), met.form().signature()));
          }
        });
    return repeats;
  }

  private boolean stopsInSamePass(Case slice, Verdict verdict, FailureSignature signature) {
    return !(verdict instanceof Verdict.Hang)
        || blamer.locate(Failure.of(slice, verdict)).overlaps(signature.blame());
  }

  /**
   * Whether a short cut may put the failure down to a finding that excuses it. Any switch would
   * seem to cure one that needs its batch, and a sound rule can lead to a later fault.
   */
  boolean bearsOut(Failure failure, FindingBuilder finding) {
    Oracle quick = oracle.with(Timeouts.forVariantsOf(failure, oracle.backend()));
    return failure.shownAgainBy(quick, failure.subject()).isPresent()
        && blamer.locate(failure).overlaps(finding.saved().signature().blame());
  }

  /** Another rule for the same opcodes may have a bug of its own. */
  private List<Failure> owedTo(Blame blame, List<Failure> slices) {
    return blame.rule() == null ? slices : blamer.needingRule(blame, slices);
  }

  /** A crash or a hang costs a run of the compiler, where a cure costs next to nothing. */
  private static boolean isWorthSlicing(FailureSignature signature) {
    return signature.verdict() == Verdict.Kind.MISCOMPILE || signature.blame().rule() == null;
  }

  /** Whether a finding has a verdict like that of {@code failure}, and a shape that it contains. */
  boolean looksLikeAny(Failure failure, List<FindingBuilder> findings) {
    return !forms(failure, findings).isEmpty();
  }

  OpcodeShape shapeOf(Failure failure) {
    return attemptsOn(failure).whole();
  }

  private List<FindingForm> forms(Failure failure, List<FindingBuilder> findings) {
    OpcodeShape whole = shapeOf(failure);
    List<FindingForm> forms = new ArrayList<>();
    for (FindingBuilder finding : findings) {
      for (FailureSignature signature : finding.signaturesLike(failure)) {
        if (signature.shape().occursIn(whole)) {
          forms.add(new FindingForm(finding, signature));
        }
      }
    }
    return forms;
  }

  /** The failures that go away with a rule of {@code finding}. */
  Set<Failure> byRule(List<Failure> raw, FindingBuilder finding) {
    Map<Blame, List<Failure>> trials = new LinkedHashMap<>();
    for (Failure failure : raw) {
      for (FailureSignature signature : finding.signaturesLike(failure)) {
        Blame blame = signature.blame();
        // To try a hang costs its time limit, unless the rule is the right one.
        boolean isWorthTrying =
            !(failure.verdict() instanceof Verdict.Hang || finding.known != null)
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
                OpcodeShape.of(key.function()), new HashSet<>(), new HashSet<>(), new HashSet<>()));
  }

  void forget(Failure failure) {
    attempts.remove(failure);
  }
}
