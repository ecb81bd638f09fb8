package dev.miracle.fuzz.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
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
  void compile(List<Program> candidates) {
    List<Program> batch =
        survivable(
            candidates.stream()
                .filter(each -> !(each instanceof IrProgram ir) || JoinedModule.takes(ir))
                .toList());
    if (batch.isEmpty()) {
      return;
    }
    List<String> command =
        new ArrayList<>(llc.listings(target).command(batch.get(0)).orElseThrow());
    command.addAll(List.of("-filetype=obj", "-o", "/dev/null"));
    Subprocess.Result result =
        Subprocess.runTimed(command, textOf(batch).getBytes(UTF_8), BATCH_LIMIT);
    if (result.succeeded()) {
      functions += batch.size();
      seconds += result.cpuTime().toNanos() / 1e9;
    }
  }

  private static String textOf(List<Program> batch) {
    if (batch.get(0) instanceof IrProgram) {
      return IrPrinter.print(JoinedModule.of(batch.stream().map(IrProgram.class::cast).toList()));
    }
    List<MachineFunction> functions = batch.stream().map(Program::function).toList();
    for (int i = 0; i < functions.size(); i++) {
      functions.get(i).setName("f" + i);
    }
    return MirPrinter.print(functions);
  }

  long functions() {
    return functions;
  }

  /** Functions a CPU-second. */
  double rate() {
    return functions / seconds;
  }

  /** Leaves out those on which llc dies, since one of them would take its batch along. */
  private List<Program> survivable(List<Program> candidates) {
    List<Compilation> results = llc.compile(target, candidates);
    List<Program> batch = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      if (results.get(i) instanceof Compilation.Code
          || results.get(i) instanceof Compilation.Unsupported) {
        batch.add(candidates.get(i));
      }
    }
    return batch;
  }
}
