package dev.miracle.oracle.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/** Runs a compiler or a tool to its end, within limits, and never leaves it behind. */
public final class Subprocess {
  /** What a program can use too much of. */
  public enum Limit {
    TIME,
    MEMORY,
    OUTPUT
  }

  /** How a program ended. Death by a signal gives 128 plus the signal's number. */
  public static final class Result {
    private final int exitCode;
    private final byte[] stdout;
    private final String errors;
    private final @Nullable Limit limit;
    private final Duration cpuTime;

    private Result(
        int exitCode, byte[] stdout, String errors, @Nullable Limit limit, Duration cpuTime) {
      this.exitCode = exitCode;
      this.stdout = stdout;
      this.errors = errors;
      this.limit = limit;
      this.cpuTime = cpuTime;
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

    /**
     * What the program and its children used. Unless the run was forked or timed, other children of
     * this JVM that end meanwhile can raise it, up to the run's wall time.
     */
    public Duration cpuTime() {
      return cpuTime;
    }

    public boolean succeeded() {
      return exitCode == 0 && limit == null;
    }
  }

  /** The resident memory that a program may use. */
  public static final int MEMORY_LIMIT_MIB = 2048;

  /** What it may write to one stream. {@code fork-server.c} has the same number. */
  public static final int OUTPUT_LIMIT_MIB = 128;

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

  private static final int KILLED_BY_SIGNAL = 128;
  private static final int ATTEMPTS = 4;

  /** A shell's {@code times} prints its own user and system time, and then its children's. */
  private static final List<String> TIMER =
      List.of("sh", "-c", "setpriv --pdeathsig KILL -- \"$@\"; s=$?; echo; times; exit $s", "sh");

  private static final Pattern TIMES = Pattern.compile("\n.*\n(\\d+)m(\\S+)s (\\d+)m(\\S+)s\n\\z");

  private Subprocess() {}

  /**
   * Runs {@code command}, again if a signal from outside ends it. A missing program exits 127.
   *
   * @throws EnvironmentException if every attempt ends that way
   */
  public static Result run(List<String> command, byte[] stdin, Duration cpuLimit) {
    return run(command, stdin, cpuLimit, cpuLimit);
  }

  /**
   * For a program that reports its progress on standard error. Once it has begun to, it may use
   * only {@code silenceLimit} of CPU time between two reports.
   */
  public static Result run(
      List<String> command, byte[] stdin, Duration cpuLimit, Duration silenceLimit) {
    return finish(command.get(0), () -> spawn(command, VARIABLES, stdin), cpuLimit, silenceLimit);
  }

  /**
   * The same for a program that is run often and is slow to load. Its runs are forks of one loaded
   * process, so they share their addresses. The program must take {@code --version}.
   */
  public static Result runForked(
      List<String> command, byte[] stdin, Duration cpuLimit, Duration silenceLimit) {
    return runForked(command, null, stdin, cpuLimit, silenceLimit);
  }

  /** The same, where that process also loads a library, unless it cannot be forked with it. */
  public static Result runForked(
      List<String> command,
      @Nullable Preload preload,
      byte[] stdin,
      Duration cpuLimit,
      Duration silenceLimit) {
    return finish(
        command.get(0),
        () ->
            ForkServer.fork(command, VARIABLES, preload, stdin)
                .orElseGet(() -> spawn(command, VARIABLES, stdin)),
        cpuLimit,
        silenceLimit);
  }

  /**
   * As {@link #run}, for a program with text output whose CPU time a limit or a figure rests on.
   */
  public static Result runTimed(List<String> command, byte[] stdin, Duration cpuLimit) {
    List<String> timed = Stream.concat(TIMER.stream(), command.stream()).toList();
    Result run = finish(command.get(0), () -> spawn(timed, VARIABLES, stdin), cpuLimit, cpuLimit);
    Matcher times = TIMES.matcher(run.output());
    if (!times.find()) {
      return run;
    }
    Duration used =
        duration(times.group(1), times.group(2)).plus(duration(times.group(3), times.group(4)));
    return new Result(
        run.exitCode, times.replaceFirst("").getBytes(UTF_8), run.errors, run.limit, used);
  }

  /** As {@link #run}, with the library of that name from {@code src/main/host} preloaded. */
  public static Result runPreloading(
      String library, List<String> command, byte[] stdin, Duration cpuLimit) {
    try (PreloadedLibrary file = PreloadedLibrary.extract(library)) {
      return finish(
          command.get(0), () -> spawn(command, file.addedTo(VARIABLES), stdin), cpuLimit, cpuLimit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Duration duration(String minutes, String seconds) {
    return Duration.parse("PT" + minutes + "M" + seconds + "S");
  }

  /** Ends the processes that {@link #runForked} keeps for a library. */
  public static void endServers(Preload preload) {
    ForkServer.endAll(preload::equals);
  }

  /** The same for all that are idle. */
  public static void endServers() {
    ForkServer.endAll(preload -> true);
  }

  /** Whether {@link #runForked} has had to start the program the ordinary way. */
  public static boolean cannotFork(String program) {
    return ForkServer.hasRefused(program);
  }

  private static Result finish(
      String program, Supplier<RunningProgram> start, Duration cpuLimit, Duration silenceLimit) {
    Duration used = Duration.ZERO;
    for (int attempt = 1; ; attempt++) {
      RunningProgram run = start.get();
      Limit limit = new LimitEnforcer(run).enforce(cpuLimit, silenceLimit);
      RunningProgram.Ending end = run.ending().join();

      used = used.plus(end.cpuTime());
      if (Math.max(end.stdout().length, end.stderr().length) >= OUTPUT_LIMIT_MIB << 20) {
        return new Result(end.exitCode(), new byte[0], "", Limit.OUTPUT, used);
      }
      if (limit != null || !INTERRUPTED.contains(end.exitCode())) {
        return new Result(
            end.exitCode(), end.stdout(), new String(end.stderr(), UTF_8), limit, used);
      }
      if (attempt == ATTEMPTS) {
        throw new EnvironmentException(
            "%s was killed from outside %d times in a row, by signal %d; is the machine short of memory?"
                .formatted(program, ATTEMPTS, end.exitCode() - KILLED_BY_SIGNAL));
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The kill shows as the child's end.
  private static RunningProgram spawn(
      List<String> command, Map<String, String> variables, byte[] stdin) {
    CompletableFuture<Void> overflow = new CompletableFuture<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ProgressLog();
    long startNanos = System.nanoTime();
    Duration before = ChildTime.ofEnded();
    ChildProcess child =
        ChildProcess.start(
            Stream.concat(LAUNCHER.stream(), command.stream()).toList(),
            variables,
            new PumpStreamHandler(
                new LimitedOutput(out, overflow),
                new LimitedOutput(err, overflow),
                new ByteArrayInputStream(stdin)));
    overflow.thenRun(
        () -> {
          child.process().descendants().forEach(ProcessHandle::destroyForcibly);
          child.process().destroyForcibly();
        });
    Function<Integer, RunningProgram.Ending> ending =
        exitCode -> {
          // Another child, such as a worker, may have ended meanwhile and brought its time along.
          long nanos =
              Math.min(ChildTime.ofEnded().minus(before).toNanos(), System.nanoTime() - startNanos);
          return new RunningProgram.Ending(
              exitCode, out.toByteArray(), err.toByteArray(), Duration.ofNanos(nanos));
        };
    return new RunningProgram(child.process().pid(), err::size, child.exitCode().thenApply(ending));
  }
}
