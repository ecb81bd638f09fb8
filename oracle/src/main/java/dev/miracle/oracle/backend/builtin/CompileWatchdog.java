package dev.miracle.oracle.backend.builtin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.mir.MachineFunction;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Compiles on a thread of its own, and gives that thread up when it stays on one function. */
final class CompileWatchdog {
  private static final long POLL_MILLIS = 500;

  private static final Duration PER_INSTRUCTION = Duration.ofMillis(2);

  /** Compiles one function, and names each pass as it starts. */
  interface Compiler extends BiFunction<MachineFunction, Consumer<String>, Compilation> {}

  private final List<MachineFunction> functions;
  private final List<Compilation> results = new ArrayList<>();
  private final Duration timeout;
  private volatile String pass = "";

  private CompileWatchdog(List<MachineFunction> functions, Duration timeout) {
    this.timeout = timeout;
    this.functions = functions;
  }

  static List<Compilation> compile(
      List<MachineFunction> functions, Duration timeout, Compiler compiler, Runnable meanwhile) {
    List<Compilation> all = new ArrayList<>(functions.size());
    while (all.size() < functions.size()) {
      CompileWatchdog watchdog =
          new CompileWatchdog(functions.subList(all.size(), functions.size()), timeout);
      all.addAll(watchdog.watch(compiler, all.isEmpty() ? meanwhile : () -> {}));
    }
    return all;
  }

  /** The results up to and with the first hang. */
  private List<Compilation> watch(Compiler compiler, Runnable meanwhile) {
    FutureTask<?> work = new FutureTask<>(() -> compileAll(compiler), null);
    Thread thread = new Thread(work, "selector");
    thread.setDaemon(true);
    thread.start();
    meanwhile.run();
    int current = -1;
    long since = 0;
    while (!await(work)) {
      List<Compilation> done = done();
      long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
      if (done.size() != current) {
        current = done.size();
        since = now;
      } else if (current < functions.size() && now - since > limit(current).toNanos()) {
        work.cancel(true);
        done.add(Compilation.Hang.after(pass, limit(current)));
        return done;
      }
    }
    return done();
  }

  private Duration limit(int index) {
    return timeout.plus(PER_INSTRUCTION.multipliedBy(functions.get(index).instructionCount()));
  }

  private void compileAll(Compiler compiler) {
    for (int i = 0; i < functions.size() && !Thread.currentThread().isInterrupted(); i++) {
      add(compiler.apply(functions.get(i), name -> pass = name));
    }
  }

  private synchronized void add(Compilation result) {
    results.add(result);
  }

  private synchronized List<Compilation> done() {
    return new ArrayList<>(results);
  }

  private static boolean await(FutureTask<?> work) {
    try {
      work.get(POLL_MILLIS, MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      work.cancel(true);
      Thread.currentThread().interrupt();
      throw new EnvironmentException("interrupted while compiling");
    }
  }
}
