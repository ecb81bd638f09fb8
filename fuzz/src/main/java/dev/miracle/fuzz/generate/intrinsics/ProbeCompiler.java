package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs llc on probes. Most of them make it die, and nobody needs to know how. */
final class ProbeCompiler {
  private static final Duration LIMIT = Duration.ofSeconds(2);

  private final String llc;

  ProbeCompiler(String llc) {
    this.llc = llc;
  }

  /** The instructions of {@code probe}, as text. */
  Optional<List<String>> compile(IrProgram probe) {
    List<String> flags = new ArrayList<>(probe.source().flags());
    flags.add("-asm-verbose=false");
    Subprocess.Result result = run(probe.source().target(), flags, IrPrinter.print(probe.module()));
    return Optional.of(result)
        .filter(Subprocess.Result::succeeded)
        .map(it -> it.output().lines().filter(line -> line.matches("\t[a-z].*")).toList());
  }

  /** The assembler checks immediates and features, which llc's patterns often do not. */
  boolean assembles(Target target, List<String> instructions) {
    String module =
        instructions.stream()
            .map(it -> "module asm \"" + it + "\"\n")
            .collect(Collectors.joining());
    // The labels of constants are not among the instructions.
    return run(target, List.of("-filetype=obj"), module)
        .errors()
        .lines()
        .noneMatch(line -> line.contains("error: ") && !line.contains(".LCPI"));
  }

  private Subprocess.Result run(Target target, List<String> flags, String module) {
    List<String> command = new ArrayList<>(List.of(llc));
    command.addAll(target.llcFlags());
    command.addAll(flags);
    return Subprocess.runForked(command, module.getBytes(StandardCharsets.UTF_8), LIMIT, LIMIT);
  }
}
