package dev.miracle.fuzz.bench;

import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** LLVM's own way: {@code llvm-stress} piped to {@code llc}. It can see only crashes and hangs. */
public final class LlvmStressBenchmark {
  private static final Pattern PASS = Pattern.compile("Running pass '([^']*)' on function");
  private static final Pattern REFUSAL =
      Pattern.compile("(?i)LLVM ERROR: (cannot select|unable to)");

  private LlvmStressBenchmark() {}

  /** Runs for {@code cpuLimit}. Failures in one pass count as one, as no more is known of them. */
  public static String measure(Target target, Configuration llc, long seed, Duration cpuLimit) {
    String stress = llc.program().replaceFirst("llc(?=[^/]*$)", "llvm-stress");
    List<String> compile = new ArrayList<>(List.of(llc.program(), "-O" + llc.level()));
    compile.addAll(target.llcFlags());
    compile.addAll(List.of("-global-isel", "-global-isel-abort=0", "-filetype=null"));
    Duration limit = Duration.ofMillis(llc.timeLimitMillis());
    CpuAccount cpu = new CpuAccount();
    Set<String> failures = new TreeSet<>();
    int functions = 0;
    while (cpu.total().compareTo(cpuLimit) < 0) {
      int own = (int) (seed << 24) + functions++ & Integer.MAX_VALUE;
      Subprocess.Result source =
          cpu.charge(Subprocess.run(List.of(stress, "-seed=" + own), new byte[0], limit));
      if (source.stdout().length == 0 && functions == 1) {
        throw new EnvironmentException(stress + " gives no function: " + source.errors().strip());
      }
      failureOf(cpu.charge(Subprocess.run(compile, source.stdout(), limit)))
          .ifPresent(failures::add);
    }
    SearchCost cost = new SearchCost(functions, cpu.total().toMillis() / 1e3);
    return "%s: failures in %d passes %s, and no way to see a miscompile, in %s"
        .formatted(stress, failures.size(), failures, cost);
  }

  private static Optional<String> failureOf(Subprocess.Result result) {
    return result.succeeded() || REFUSAL.matcher(result.errors()).find()
        ? Optional.empty()
        : PASS.matcher(result.errors()).results().map(pass -> pass.group(1)).findFirst();
  }
}
