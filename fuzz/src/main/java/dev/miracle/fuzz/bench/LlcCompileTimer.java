package dev.miracle.fuzz.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times an {@code llc} that only compiles, in a process of its own for each batch. */
final class LlcCompileTimer {

  private static final Duration BATCH_LIMIT = Duration.ofMinutes(2);

  private final Target target;
  private final Backend llc;
  private long functions;
  private double seconds;

  LlcCompileTimer(Target target, Backend llc) {
    this.target = target;
    this.llc = llc;
  }

  /** Some crashes depend on the heap, and show only now. Their batches count for nothing. */
  void compile(List<MachineFunction> candidates) {
    List<MachineFunction> batch = survivable(candidates);
    if (batch.isEmpty()) {
      return;
    }
    List<String> command =
        new ArrayList<>(llc.listings(target).command(new MirProgram(batch.get(0))).orElseThrow());
    command.addAll(List.of("-filetype=obj", "-o", "/dev/null"));
    Subprocess.Result result =
        Subprocess.runTimed(command, MirPrinter.print(batch).getBytes(UTF_8), BATCH_LIMIT);
    if (result.succeeded()) {
      functions += batch.size();
      seconds += result.cpuTime().toNanos() / 1e9;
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
    List<Compilation> results = llc.compile(target, MirProgram.all(candidates));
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
