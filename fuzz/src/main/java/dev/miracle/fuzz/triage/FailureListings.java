package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.ir.raise.LiftedModule;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One failure in its other forms. Each is empty where the failure has no such form. */
final class FailureListings {

  private static final int TRACE_STEPS = 10_000;

  private final SourceFormat format;
  private final Listings listings;
  private final Failure failure;
  private final Target target;
  private final MachineFunction function;

  FailureListings(Backend backend, Failure failure) {

    this.failure = failure;
    target = failure.subject().target();
    function = failure.function();
    format = backend.sourceFormat();
    listings = backend.listings(target);
  }

  boolean readsIr() {
    return format.isIr();
  }

  Optional<String> ir() {
    LiftedModule module = new LiftedModule(format.irRelease());
    try {
      module.add(function, "f");
      return Optional.of(module.text());
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }

  Optional<String> trace() {
    return failure
        .trace()
        .map(
            trace ->
                trace.steps().stream()
                    .limit(TRACE_STEPS)
                    .map(FailureListings::line)
                    .collect(
                        Collectors.joining(
                            "", "; " + InputLine.print(failure.input()) + "\n", "")));
  }

  private static String line(Trace.Step step) {
    String values = step.results().stream().map(Object::toString).collect(Collectors.joining(", "));
    String instruction = MirPrinter.print(step.instruction());
    return (values.isEmpty() ? instruction : "%-60s ; %s".formatted(instruction, values)) + "\n";
  }

  Optional<String> crashLog() {
    return failure.verdict() instanceof Verdict.Crash crash
        ? Optional.of(crash.log())
        : Optional.empty();
  }

  Optional<String> disassembly() {
    return isMiscompiled() ? listings.disassembly(new MirProgram(function)) : Optional.empty();
  }

  private boolean isMiscompiled() {
    return failure.verdict() instanceof Verdict.Miscompile;
  }

  /** Prints the assembly, when run in the finding's folder. */
  String compileCommand() {
    return listings.assemblyCommand(
        new MirProgram(function), readsIr() ? FindingFolder.IR : FindingFolder.CASE);
  }

  /** A test that fails until the bug is fixed. */
  Optional<String> litTest(String title) {
    List<String> header =
        new ArrayList<>(listings.litHeader(new MirProgram(function), isMiscompiled()));
    header.add("Found by the Miracle fuzzer: " + title);
    if (!readsIr()) {
      return Optional.of(CaseWriter.write(failure.withResult(), header, format.dialect(target)));
    }
    String comments =
        header.stream()
            .flatMap(String::lines)
            .map(line -> "; " + line + "\n")
            .collect(Collectors.joining());
    return ir().map(module -> comments + module);
  }
}
