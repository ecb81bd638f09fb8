package dev.miracle.oracle.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.miracle.oracle.process.Subprocess.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/** Holds a running program to its limits. */
final class LimitEnforcer {
  private static final Duration POLL = Duration.ofMillis(40);
  private static final Duration LAST_POLL = Duration.ofMillis(10);
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** The CPU time to answer SIGABRT in. Older releases of LLVM then go on as if it had not come. */
  private static final Duration ABORT_REPORT_TIME = Duration.ofMillis(30);

  /** A program that mostly waits is stopped after this many times its CPU limit. */
  private static final int WAITING_FACTOR = 10;

  private final RunningProgram run;

  LimitEnforcer(RunningProgram run) {
    this.run = run;
  }

  /** Waits for the end, or stops the program and returns the limit that it has passed. */
  @Nullable Limit enforce(Duration cpuLimit, Duration silenceLimit) {
    Limit limit = overrun(cpuLimit, silenceLimit);
    if (limit != null) {
      stop();
    }
    return limit;
  }

  private @Nullable Limit overrun(Duration cpuLimit, Duration silenceLimit) {
    // Counting polls leaves out the time for which the whole job was suspended.
    long polls = cpuLimit.multipliedBy(WAITING_FACTOR).dividedBy(POLL);
    long reported = 0;
    Duration deadline = cpuLimit;
    Duration before = Duration.ZERO;
    List<ProcessHandle> family = ProcessHandle.of(run.pid()).stream().toList();
    while (!endsWithin(deadline.minus(before).compareTo(POLL) < 0 ? LAST_POLL : POLL)) {
      Duration used = Duration.ZERO;
      family = family.isEmpty() ? family() : family;
      for (ProcessHandle member : family) {
        used = used.plus(cpuTime(member));
        if (residentKib(member) > Subprocess.MEMORY_LIMIT_MIB * 1024L) {
          return Limit.MEMORY;
        }
      }
      if (run.errorBytes().getAsLong() > reported) {
        reported = run.errorBytes().getAsLong();
        deadline = Collections.min(List.of(cpuLimit, used.plus(silenceLimit)));
      }
      // A program that gets little of a busy machine is not waiting.
      if (used.compareTo(deadline) >= 0 || (used.equals(before) && --polls < 0)) {
        return Limit.TIME;
      }
      // Finding descendants reads all of /proc. New ones matter only once those known are idle.
      family = used.compareTo(before) > 0 ? family : List.of();
      before = used;
    }
    return null;
  }

  /** SIGABRT comes first, since it makes LLVM name the pass and the function that it is in. */
  private void stop() {
    List<ProcessHandle> family = family();
    if (family.isEmpty()) {
      return;
    }
    ProcessHandle innermost = family.get(family.size() - 1);
    long reported = run.errorBytes().getAsLong();
    ChildProcess.start(
            List.of("sh", "-c", "kill -s ABRT \"$1\"", "kill", Long.toString(innermost.pid())),
            Map.of(),
            new PumpStreamHandler(null))
        .exitCode()
        .join();
    Duration enough = cpuTime(innermost).plus(ABORT_REPORT_TIME);
    for (long polls = GRACE.dividedBy(POLL); !endsWithin(POLL); polls--) {
      boolean hasReported =
          run.errorBytes().getAsLong() > reported && cpuTime(innermost).compareTo(enough) >= 0;
      if (hasReported || polls == 0) {
        family.forEach(ProcessHandle::destroyForcibly);
        return;
      }
    }
  }

  private static Duration cpuTime(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** The program may be a script around the real one. */
  private List<ProcessHandle> family() {
    return ProcessHandle.of(run.pid()).stream()
        .flatMap(head -> Stream.concat(Stream.of(head), head.descendants()))
        .toList();
  }

  private boolean endsWithin(Duration time) {
    return run.ending()
        .thenApply(ending -> true)
        .completeOnTimeout(false, time.toMillis(), MILLISECONDS)
        .join();
  }

  private static long residentKib(ProcessHandle process) {
    try {
      Optional<String> line =
          Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
              .filter(entry -> entry.startsWith("VmRSS:"))
              .findFirst();
      return line.map(entry -> Long.parseLong(entry.replaceAll("\\D", ""))).orElse(0L);
    } catch (IOException ended) {
      return 0;
    }
  }
}
