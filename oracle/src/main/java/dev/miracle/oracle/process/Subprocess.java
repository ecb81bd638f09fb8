package dev.miracle.oracle.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/** Runs a compiler or a tool to its end, within limits, and never leaves it behind. */
public final class Subprocess {
  /** What a program can use too much of. */
  public enum Limit {
    TIME,
    MEMORY
  }

  /** How a program ended. Death by a signal gives 128 plus the signal's number. */
  public static final class Result {
    private final int exitCode;
    private final byte[] stdout;
    private final String errors;
    private final @Nullable Limit limit;

    private Result(int exitCode, byte[] stdout, String errors, @Nullable Limit limit) {
      this.exitCode = exitCode;
      this.stdout = stdout;
      this.errors = errors;
      this.limit = limit;
    }

    public int exitCode() {
      return exitCode;
    }

    public byte[] stdout() {
      return stdout;
    }

    public String output() {
      return new String(stdout, UTF_8);
    }

    public String errors() {
      return errors;
    }

    /** The limit for which the program was stopped, if it was. */
    public @Nullable Limit limit() {
      return limit;
    }

    public boolean succeeded() {
      return exitCode == 0 && limit == null;
    }
  }

  /** The resident memory that a program may use. */
  public static final int MEMORY_LIMIT_MIB = 2048;

  /** No core files, and death with the JVM even when that is killed. */
  private static final List<String> LAUNCHER =
      List.of("prlimit", "--core=0", "setpriv", "--pdeathsig", "KILL", "--");

  /** A heap in huge pages saves llc about a tenth of its time, in page faults. */
  private static final Map<String, String> VARIABLES =
      Map.of(
          "LLVM_DISABLE_SYMBOLIZATION",
          "1",
          "GLIBC_TUNABLES",
          "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304");

  /** HUP, INT, KILL and TERM come from outside, and say nothing about the program. */
  private static final Set<Integer> INTERRUPTED = Set.of(129, 130, 137, 143);

  private static final int ATTEMPTS = 4;
  private static final Duration POLL = Duration.ofMillis(40);
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** A program that mostly waits is stopped after this many times its CPU limit. */
  private static final int WAITING_FACTOR = 10;

  private static final LongAdder CPU_NANOS = new LongAdder();

  private static final LongAdder RUNS = new LongAdder();

  private Subprocess() {}

  /** Runs {@code command}, again if a signal from outside ends it. A missing program exits 127. */
  public static Result run(List<String> command, byte[] stdin, Duration cpuLimit) {
    return run(command, stdin, cpuLimit, cpuLimit);
  }

  /**
   * For a program that reports its progress on standard error. Once it has begun to, it may use
   * only {@code silenceLimit} of CPU time between two reports.
   */
  public static Result run(
      List<String> command, byte[] stdin, Duration cpuLimit, Duration silenceLimit) {
    Result result = runOnce(command, stdin, cpuLimit, silenceLimit);
    for (int i = 1; i < ATTEMPTS && result.limit == null; i++) {
      if (INTERRUPTED.contains(result.exitCode)) {
        result = runOnce(command, stdin, cpuLimit, silenceLimit);
      }
    }
    return result;
  }

  private static Result runOnce(
      List<String> command, byte[] stdin, Duration cpuLimit, Duration silenceLimit) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ProgressLog();
    long startNanos = System.nanoTime();
    Duration before = ChildTime.ofEnded();
    Child child =
        Child.start(
            Stream.concat(LAUNCHER.stream(), command.stream()).toList(),
            VARIABLES,
            new PumpStreamHandler(out, err, new ByteArrayInputStream(stdin)));
    Limit limit = watch(child, err, cpuLimit, silenceLimit);
    if (limit != null) {
      stop(child);
    }
    int exitCode = child.exitCode().join();
    RUNS.increment();
    // Another child, such as a worker, may have ended meanwhile and brought all its time along.
    CPU_NANOS.add(
        Math.min(ChildTime.ofEnded().minus(before).toNanos(), System.nanoTime() - startNanos));
    return new Result(exitCode, out.toByteArray(), err.toString(UTF_8), limit);
  }

  /** The CPU time of all the programs that this JVM has run through this class. */
  public static Duration cpuTimeSoFar() {
    return Duration.ofNanos(CPU_NANOS.sum());
  }

  /** How many there were. */
  public static long runsSoFar() {
    return RUNS.sum();
  }

  private static @Nullable Limit watch(
      Child child, ByteArrayOutputStream err, Duration cpuLimit, Duration silenceLimit) {
    // Counting polls leaves out the time for which the whole job was suspended.
    long polls = cpuLimit.multipliedBy(WAITING_FACTOR).dividedBy(POLL);
    int reported = 0;
    Duration deadline = cpuLimit;
    Duration before = Duration.ZERO;
    List<ProcessHandle> family = List.of();
    while (!endsWithin(child, POLL)) {
      Duration used = Duration.ZERO;
      family = family.isEmpty() ? family(child) : family;
      for (ProcessHandle member : family) {
        used = used.plus(member.info().totalCpuDuration().orElse(Duration.ZERO));
        if (residentKib(member) > MEMORY_LIMIT_MIB * 1024L) {
          return Limit.MEMORY;
        }
      }
      if (err.size() > reported) {
        reported = err.size();
        deadline = Collections.min(List.of(cpuLimit, used.plus(silenceLimit)));
      }
      // A program that gets little of a busy machine is not waiting.
      if (used.compareTo(deadline) > 0 || (used.equals(before) && --polls < 0)) {
        return Limit.TIME;
      }
      // Finding descendants reads all of /proc. New ones matter only once those known are idle.
      family = used.compareTo(before) > 0 ? family : List.of();
      before = used;
    }
    return null;
  }

  /** SIGABRT comes first, since it makes LLVM name the pass and the function that it is in. */
  private static void stop(Child child) {
    List<ProcessHandle> family = family(child);
    Stream<String> abort = Stream.of("sh", "-c", "kill -s ABRT \"$1\"", "kill");
    String innermost = Long.toString(family.get(family.size() - 1).pid());
    Child.start(
            Stream.concat(abort, Stream.of(innermost)).toList(),
            Map.of(),
            new PumpStreamHandler(null))
        .exitCode()
        .join();
    if (!endsWithin(child, GRACE)) {
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The program may be a script around the real one. */
  private static List<ProcessHandle> family(Child child) {
    return Stream.concat(Stream.of(child.process().toHandle()), child.process().descendants())
        .toList();
  }

  private static boolean endsWithin(Child child, Duration time) {
    return child
        .exitCode()
        .thenApply(code -> true)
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
