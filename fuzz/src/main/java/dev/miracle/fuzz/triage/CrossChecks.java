package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.backend.llc.LlcOptions.Isel;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries a minimal case again, and on other compilers. */
final class CrossChecks {
  static final int LEVELS = 4;
  static final int REPLAYS = 3;

  /**
   * What the trials gave.
   *
   * @param repeats in how many of {@link #REPLAYS} runs the failure came back
   * @param byRelease for each llc, the verdict at each {@code -O} level
   * @param fromIr the verdict for the lifted IR, by the selector that compiled it
   */
  record Trials(int repeats, Map<String, List<String>> byRelease, Map<String, String> fromIr) {}

  private final Oracle oracle;
  private final Map<String, LlcBackend> releases = new LinkedHashMap<>();

  CrossChecks(Oracle oracle) {
    this.oracle = oracle.statedInputsOnly();
  }

  Trials gather(Failure failure, Optional<Path> ir) {
    Case subject = failure.subject();
    int repeats = 0;
    Backend anew = oracle.backend() instanceof LlcBackend llc ? llc.unforked() : oracle.backend();
    for (int run = 0; run < REPLAYS; run++) {
      repeats += failure.isShownBy(judge(anew, failure, subject)) ? 1 : 0;
    }
    Map<String, List<String>> byRelease = new LinkedHashMap<>();
    for (LlcBackend llc : releases()) {
      byRelease.put(
          llc.version(),
          IntStream.range(0, LEVELS)
              .mapToObj(level -> label(llc.with(llc.options().withOpt(level)), failure, subject))
              .toList());
    }
    Map<String, String> fromIr = new LinkedHashMap<>();
    if (ir.isPresent() && oracle.backend() instanceof LlcBackend llc) {
      fromIr.put("GlobalISel", translated(with(llc, Isel.GLOBAL), ir.get(), failure));
      fromIr.put("SelectionDAG", label(with(llc, Isel.DAG), failure, subject));
      if (Isel.FAST.runsOn(subject.target())) {
        fromIr.put("FastISel", label(with(llc, Isel.FAST), failure, subject));
      }
    }
    return new Trials(repeats, byRelease, fromIr);
  }

  /** The llc under test, then the others that are installed, with the same selector. */
  private Collection<LlcBackend> releases() {
    if (releases.isEmpty()) {
      List<LlcBackend> found = new ArrayList<>();
      Isel isel = Isel.GLOBAL;
      if (oracle.backend() instanceof LlcBackend tested) {
        found.add(tested);
        isel = tested.options().isel();
      }
      for (String program : LlvmPrograms.installed("llc")) {
        open(LlcOptions.of(program).withIsel(isel)).forEach(found::add);
      }
      found.forEach(llc -> releases.putIfAbsent(llc.version(), llc));
    }
    return releases.values();
  }

  private static Stream<LlcBackend> open(LlcOptions options) {
    try {
      return Stream.of(LlcBackend.open(options));
    } catch (EnvironmentException e) {
      return Stream.empty();
    }
  }

  private static LlcBackend with(LlcBackend llc, Isel isel) {
    return llc.with(llc.options().withIsel(isel));
  }

  private String translated(LlcBackend llc, Path ir, Failure failure) {
    Case subject = failure.subject();
    try {
      String mir = llc.translate(subject.target(), ir);
      return CaseFile.parse(ir.toString(), mir, subject.target()).cases().stream()
          .findFirst()
          .map(translation -> label(llc, failure, subject.withFunction(translation.function())))
          .orElse(Verdict.Kind.UNSUPPORTED.label());
    } catch (InputException e) {
      return Verdict.Kind.UNSUPPORTED.label();
    }
  }

  private Verdict judge(Backend backend, Failure failure, Case subject) {
    return oracle.with(Timeouts.towards(failure, backend)).judge(subject);
  }

  private String label(LlcBackend llc, Failure failure, Case subject) {
    try {
      return judge(llc, failure, subject).kind().label();
    } catch (EnvironmentException e) {
      return "does not run";
    }
  }
}
