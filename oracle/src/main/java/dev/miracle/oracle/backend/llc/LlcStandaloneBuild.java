package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A run of llc on a file. */
record LlcStandaloneBuild(LlcBackend llc, String file, String source, String symbol, String command)
    implements StandaloneBuild {

  static LlcStandaloneBuild of(LlcBackend llc, Case subject, boolean isExact) {
    RunKind kind = RunKind.of(subject.program(), llc);
    String file = STEM + (kind.start() == PipelineStart.LLVM_IR ? ".ll" : ".mir");
    String command = command(llc.command(subject.target(), subject.program()), kind, file, isExact);
    if (subject.program() instanceof IrProgram program) {
      String uncommented = CaseWriter.write(subject).replaceAll("(?m)^;.*\\n", "").stripLeading();
      return new LlcStandaloneBuild(llc, file, uncommented, program.name(), command);
    }
    LlcInput input =
        LlcInput.of(subject.neighbours().around(subject.program()), kind, llc, subject.target());
    String symbol = input.names().get(subject.neighbours().before().size());
    return new LlcStandaloneBuild(llc, file, input.text(), symbol, command);
  }

  private static String command(List<String> own, RunKind kind, String file, boolean isExact) {
    List<String> words = new ArrayList<>(LlcFlags.overridden(own, List.of("-filetype=obj")));
    if (isExact) {
      return ShellCommand.inAnyFolder(LlcFlags.overridden(words, LlcBackend.OWN_SECTIONS))
          + " -o - < %s > %s".formatted(file, OBJECT);
    }
    words.removeIf(
        word ->
            word.startsWith("-x=")
                || (kind.refusesFallback() && RunKind.REPORTED_FALLBACK.contains(word)));
    return ShellCommand.inAnyFolder(words) + " " + file + " -o " + OBJECT;
  }

  @Override
  public Optional<String> runIn(Path folder) {
    Duration limit = llc.options().timeout();
    Subprocess.Result run = llc.program().cpu.charge(ShellCommand.runIn(folder, command, limit));
    return !run.succeeded() && new LlcErrors(run).failure(limit) instanceof Compilation.Crash crash
        ? Optional.of(crash.log())
        : Optional.empty();
  }
}
