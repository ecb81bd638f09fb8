package dev.miracle.fuzz.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.ir.raise.IrModule;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.MirPrinter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One failure in its other forms. Each is empty where the failure has no such form. */
final class FailureListings {
  private static final int NEWEST_RELEASE = 22;
  private static final int TRACE_STEPS = 10_000;
  private static final Duration TOOL_LIMIT = Duration.ofSeconds(10);

  private final Backend backend;
  private final Failure failure;
  private final Target target;
  private final MachineFunction function;

  FailureListings(Backend backend, Failure failure) {
    this.backend = backend;
    this.failure = failure;
    target = failure.subject().target();
    function = failure.function();
  }

  boolean readsIr() {
    return backend instanceof LlcBackend llc && llc.options().isel() != LlcOptions.Isel.GLOBAL;
  }

  Optional<String> ir() {
    IrModule module =
        new IrModule(backend instanceof LlcBackend llc ? llc.major() : NEWEST_RELEASE);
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

  /** Of the object, because assembly text can hide what was encoded. */
  Optional<String> disassembly() {
    List<String> tools = LlvmPrograms.installed("llvm-objdump");
    if (!(failure.verdict() instanceof Verdict.Miscompile) || tools.isEmpty()) {
      return Optional.empty();
    }
    String tool = tools.get(tools.size() - 1);
    return object()
        .flatMap(object -> output(List.of(tool, "-dr", "--no-leading-addr", "-"), object))
        .map(text -> text.replaceFirst("(?s).*?Disassembly of section \\S*\\s*", ""));
  }

  private Optional<byte[]> object() {
    if (backend instanceof LlcBackend llc) {
      return llc.object(target, function);
    }
    Selector selector = ((BuiltInBackend) backend).selector(target);
    MachineFunction copy = function.copy();
    selector.run(copy, Stage.FRAME);
    return Optional.of(selector.codeGenerator().object(List.of(copy)));
  }

  /** Prints the assembly, when run in the finding's folder. */
  String compileCommand() {
    if (backend instanceof LlcBackend llc) {
      String input = readsIr() ? FindingFolder.IR : FindingFolder.CASE;
      return LlvmPrograms.shellElsewhere(llc.command(target, function)) + " -o - < " + input;
    }
    return miracle("select " + FindingFolder.CASE + " --emit asm");
  }

  private String miracle(String command) {
    return ("miracle " + command + " " + LlvmPrograms.shellElsewhere(backend.arguments())).strip();
  }

  /** A test that fails until the bug is fixed. */
  Optional<String> litTest(String title) {
    List<String> header = new ArrayList<>();
    if (backend instanceof LlcBackend llc) {
      List<String> command = llc.command(target, function);
      header.add(
          "RUN: llc "
              + LlvmPrograms.shellElsewhere(command.subList(1, command.size()))
              + " -o %t < %s");
      if (failure.verdict() instanceof Verdict.Miscompile) {
        header.add("RUN: not FileCheck --check-prefix=BUG %s < %t");
        header.add("These lines match the wrong code. After the fix, check for the right code.");
        assembly(llc).forEach(line -> header.add("BUG: " + line));
      }
    } else {
      header.add("RUN: " + miracle("replay %s"));
    }
    header.add("Found by the Miracle fuzzer: " + title);
    if (!readsIr()) {
      return Optional.of(CaseWriter.write(failure.withResult(), header, backend));
    }
    String comments =
        header.stream()
            .flatMap(String::lines)
            .map(line -> "; " + line + "\n")
            .collect(Collectors.joining());
    return ir().map(module -> comments + module);
  }

  /** The instructions, less those that FileCheck would misread or that name this run's symbol. */
  private Stream<String> assembly(LlcBackend llc) {
    List<String> command = new ArrayList<>(llc.command(target, function));
    command.addAll(List.of("-asm-verbose=false", "-o", "-"));
    return output(command, llc.source(function).getBytes(UTF_8)).stream()
        .flatMap(String::lines)
        .filter(line -> line.matches("\t[a-z].*") && !line.matches(".*(\\[\\[|\\{\\{).*"))
        .map(line -> line.strip().replace('\t', ' '));
  }

  private static Optional<String> output(List<String> command, byte[] input) {
    Subprocess.Result result = Subprocess.run(command, input, TOOL_LIMIT);
    return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
  }
}
