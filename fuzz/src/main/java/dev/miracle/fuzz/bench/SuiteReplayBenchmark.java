package dev.miracle.fuzz.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.IrProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The CPU time of {@code miracle replay} on files of IR, against that of compiling them. */
public final class SuiteReplayBenchmark {
  private static final Duration LIMIT = Duration.ofDays(1);

  private SuiteReplayBenchmark() {}

  /**
   * Takes the command that replays on {@code llc}, and one in {@code every} of the files. The
   * baseline starts llc once for each configuration that Miracle can run.
   */
  public static BaselineRatio measure(
      Backend llc, List<String> replay, List<Path> paths, int every) {
    List<Path> all = new ArrayList<>();
    paths.forEach(path -> CaseFinder.visit(path, true, all::add, (unread, error) -> {}));
    all.removeIf(file -> !CaseFinder.isIr(file));
    List<String> command = new ArrayList<>(replay);
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < all.size(); i += every) {
      String file = all.get(i).toAbsolutePath().toString();
      command.add(file);
      for (IrProgram run : ConfigurationRuns.of(all.get(i), llc.sourceFormat().readOptions())) {
        List<String> compile =
            new ArrayList<>(llc.listings(run.source().target()).command(run).orElseThrow());
        compile.removeIf(word -> word.matches("--?filetype=.*"));
        compile.addAll(List.of("-filetype=obj", "-o", "/dev/null", file));
        script.append(ShellCommand.of(compile)).append(" >/dev/null 2>&1\n");
      }
    }
    if (script.isEmpty()) {
      throw new BenchmarkException("no file of LLVM IR has a configuration that can be run");
    }
    return new BaselineRatio(
        "CPU-seconds for " + (command.size() - replay.size()) + " files",
        "replay",
        seconds(command, ""),
        "llc alone",
        seconds(List.of("sh"), script.toString()));
  }

  private static double seconds(List<String> command, String input) {
    return Subprocess.runTimed(command, input.getBytes(UTF_8), LIMIT).cpuTime().toMillis() / 1e3;
  }
}
