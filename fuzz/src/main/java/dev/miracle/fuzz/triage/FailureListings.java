package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.raise.LiftedModule;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One failure in its other forms. Each is empty where the failure has no such form. */
final class FailureListings {

  private static final int TRACE_STEPS = 10_000;

  private final SourceFormat format;
  private final Listings listings;
  private final Failure failure;
  private final Target target;
  private final Program program;

  FailureListings(Backend backend, Failure failure) {

    this.failure = failure;
    target = failure.subject().target();
    program = failure.program();
    format = backend.sourceFormat();
    listings = backend.listings(target);
  }

  boolean readsIr() {
    return format.isIr() || program instanceof IrProgram;
  }

  Optional<String> ir() {
    if (program instanceof IrProgram) {
      return Optional.of(CaseWriter.write(failure.withResult()));
    }
    LiftedModule module = new LiftedModule(format.irRelease());
    try {
      module.add(program.function(), "f");
      return Optional.of(module.text());
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }

  /** IR is traced as it is {@code stored}, since its steps are found by their lines in a file. */
  Optional<String> trace(Supplier<Case> stored) {
    if (Failure.interpreter(program).isEmpty()) {
      return Optional.empty();
    }
    Program traced = program instanceof IrProgram ? stored.get().program() : program;
    return Failure.interpreter(traced)
        .map(interpreter -> interpreter.trace(failure.input()))
        .map(
            trace ->
                traced instanceof IrProgram ir
                    ? new IrTraceText(ir).lines(trace).stream().map(line -> line + "\n")
                    : trace.steps().stream().map(FailureListings::line))
        .map(
            lines ->
                lines
                    .limit(TRACE_STEPS)
                    .collect(
                        Collectors.joining(
                            "", "; " + traced.inputs().print(failure.input()) + "\n", "")));
  }

  private static String line(Trace.Step step) {
    String values = step.results().stream().map(Object::toString).collect(Collectors.joining(", "));
    String instruction = MirPrinter.print(step.instruction());
    return (values.isEmpty() ? instruction : "%-60s ; %s".formatted(instruction, values)) + "\n";
  }

  Optional<String> disassembly() {
    return isMiscompiled() ? listings.disassembly(program) : Optional.empty();
  }

  private boolean isMiscompiled() {
    return failure.verdict() instanceof Verdict.Miscompile;
  }

  /** Prints the assembly, when run in the finding's folder. */
  String compileCommand() {
    return listings.assemblyCommand(
        program, readsIr() ? FindingFolder.IR : FindingFolder.caseName(failure.subject()));
  }

  /** A test that fails until the bug is fixed. */
  Optional<String> litTest(String title) {
    List<String> header = new ArrayList<>(listings.litHeader(program, isMiscompiled()));
    header.add("Found by the Miracle fuzzer: " + title);
    if (!readsIr()) {
      return Optional.of(CaseWriter.write(failure.withResult(), header, format.dialect(target)));
    }
    String comments =
        header.stream()
            .flatMap(String::lines)
            .map(line -> "; " + line + "\n")
            .collect(Collectors.joining());
    return (program instanceof IrProgram ir
            ? Optional.of(IrPrinter.print(IrUnit.of(ir.module(), ir.name())))
            : ir())
        .map(module -> comments + module);
  }
}
