package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tries a minimal case again, and on other compilers. */
final class CrossChecks {

  static final int REPLAYS = 2;

  /**
   * What the trials gave.
   *
   * @param repeats in how many of {@link #REPLAYS} runs the failure came back
   * @param byRelease for each llc, the verdict at each {@code -O} level. Other releases than the
   *     one under test are tried at the failure's level alone, and have "" elsewhere
   * @param fromIr the verdict for the lifted IR, by the selector that compiled it
   */
  record Trials(int repeats, Map<String, List<String>> byRelease, Map<String, String> fromIr) {}

  private final Oracle oracle;
  private final CrossCheckBackends alternatives;
  private final Map<String, List<Backend>> releases = new LinkedHashMap<>();

  CrossChecks(Oracle oracle) {
    this.oracle = oracle.statedInputsOnly();
    alternatives = oracle.backend().crossCheckBackends();
  }

  Trials run(Failure failure, Optional<Path> ir) {
    Case subject = failure.subject();
    int repeats = 0;
    Backend reloaded = alternatives.reloaded();
    for (int run = 0; run < REPLAYS; run++) {
      repeats += failure.isShownBy(judge(reloaded, failure, subject)) ? 1 : 0;
    }
    if (releases.isEmpty()) {
      releases.putAll(alternatives.releases());
    }
    Map<String, List<String>> byRelease = new LinkedHashMap<>();
    String level = oracle.backend().forProgram(subject.program()).configuration().level();
    releases.forEach(
        (version, levels) -> {
          boolean isTested = version.equals(oracle.backend().version());
          byRelease.put(
              version,
              levels.stream()
                  .map(each -> isTested || isAt(each, level) ? label(each, failure, subject) : "")
                  .toList());
        });
    Map<String, String> fromIr = new LinkedHashMap<>();
    if (ir.isPresent()) {
      alternatives
          .selectors(subject.target())
          .forEach((name, backend) -> fromIr.put(name, labelFromIr(backend, ir.get(), failure)));
    }
    return new Trials(repeats, byRelease, fromIr);
  }

  /** The built-in selector has no levels, and is compared with llc's usual one. */
  private static boolean isAt(Backend backend, String level) {
    return backend
        .configuration()
        .level()
        .equals(level.equals(Configuration.BUILT_IN) ? "2" : level);
  }

  private String labelFromIr(Backend backend, Path ir, Failure failure) {
    Case subject = failure.subject();
    SourceFormat format = backend.sourceFormat();
    if (format.isIr() || subject.program() instanceof IrProgram) {
      return label(backend, failure, subject);
    }
    try {
      return CaseFile.read(ir, subject.target()).cases().stream()
          .map(lifted -> (IrProgram) lifted.program())
          .findFirst()
          .map(lifted -> new IrProgram(lifted.source().withFlags(format.ownFlags()), lifted.name()))
          .map(lifted -> label(backend, failure, subject.withProgram(lifted)))
          .orElse(Verdict.Kind.UNSUPPORTED.label());
    } catch (InputException e) {
      return Verdict.Kind.UNSUPPORTED.label();
    }
  }

  private Verdict judge(Backend backend, Failure failure, Case subject) {
    return oracle.with(Timeouts.forVariantsOf(failure, backend)).judge(subject);
  }

  private String label(Backend backend, Failure failure, Case subject) {
    try {
      return judge(backend, failure, subject).kind().label();
    } catch (EnvironmentException e) {
      return "does not run";
    }
  }
}
