package dev.miracle.fuzz.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Times an {@code llc} that only compiles, in a process of its own for each batch. */
final class LlcCompileTimer {
  /** The JVM knows only the time of all its children together, and a campaign has others. */
  private static final List<String> TIMED = List.of("sh", "-c", "\"$@\" && times", "sh");

  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");
  private static final Duration BATCH_LIMIT = Duration.ofMinutes(2);

  private final Target target;
  private final LlcBackend llc;
  private long functions;
  private double seconds;

  LlcCompileTimer(Target target, LlcBackend llc) {
    this.target = target;
    this.llc = llc;
  }

  /** Some crashes depend on the heap, and show only now. Their batches count for nothing. */
  void compile(List<MachineFunction> candidates) {
    List<MachineFunction> batch = survivable(candidates);
    if (batch.isEmpty()) {
      return;
    }
    List<String> command = new ArrayList<>(TIMED);
    command.addAll(llc.command(target, batch.get(0)));
    command.addAll(List.of("-filetype=obj", "-o", "/dev/null"));
    Subprocess.Result result =
        Subprocess.run(command, MirPrinter.print(batch).getBytes(UTF_8), BATCH_LIMIT);
    if (result.succeeded()) {
      functions += batch.size();
      seconds +=
          TIME.matcher(result.output())
              .results()
              .mapToDouble(
                  time -> 60 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2)))
              .sum();
    }
  }

  long functions() {
    return functions;
  }

  /** Functions a CPU-second. */
  double rate() {
    return functions / seconds;
  }

  /** Leaves out those on which llc dies, since one of them would take its batch along. */
  private List<MachineFunction> survivable(List<MachineFunction> candidates) {
    List<Compilation> results = llc.compile(target, candidates);
    List<MachineFunction> batch = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      if (results.get(i) instanceof Compilation.Code
          || results.get(i) instanceof Compilation.Unsupported) {
        candidates.get(i).setName("f" + i);
        batch.add(candidates.get(i));
      }
    }
    return batch;
  }
}
