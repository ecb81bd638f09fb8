package dev.miracle.fuzz.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.process.EnvironmentException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one worker running until its quota is met, and starts another when it hangs or dies. */
public final class WorkerSupervisor {
  /** Where the worker's news goes. Called on the thread of {@link #run}. */
  public interface Sink {
    void accept(WorkerProtocol.Report report);

    /** A worker is lost, perhaps over {@code input}. */
    void lost(Optional<byte[]> input, boolean hung);
  }

  /** The CPU time on one input that counts as a hang. It includes the compiler threads' time. */
  public static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final int MOST_FRUITLESS_STARTS = 3;
  private static final Duration MEMORY_INTERVAL = Duration.ofSeconds(2);

  private final WorkerProtocol.Job job;
  private final SplittableRandom seeds;
  private final Path folder;
  private final Sink sink;
  private final CurrentInput current;
  private final List<long[]> avoided = new ArrayList<>();
  private long remaining;
  private volatile long peakMemoryMib;
  private @Nullable Process worker;
  private @Nullable PrintWriter orders;
  private boolean stopping;
  private boolean paused;
  private boolean hung;
  private long watchedSerial = -1;
  private Duration watchedSince = Duration.ZERO;

  public WorkerSupervisor(WorkerProtocol.Job job, long seed, long quota, Path folder, Sink sink)
      throws IOException {
    this.job = job;
    this.folder = Files.createDirectories(folder.toAbsolutePath());
    this.sink = sink;
    seeds = new SplittableRandom(seed);
    remaining = quota;
    current = new CurrentInput(folder);
  }

  void run() throws IOException {
    int fruitless = 0;
    for (Process process = start(); process != null; process = start()) {
      long before = remaining;
      boolean finished;
      try {
        finished = relay(process);
      } finally {
        kill();
        process.onExit().join();
        WorkerLauncher.cleanUp(folder, process);
      }
      if (finished || isStopping()) {
        return;
      }
      sink.lost(current.get(), hasHung());
      fruitless = remaining < before || hasHung() ? 0 : fruitless + 1;
      if (fruitless == MOST_FRUITLESS_STARTS) {
        throw new EnvironmentException(
            "a worker keeps dying; see " + WorkerLauncher.log(folder) + firstException());
      }
    }
  }

  /** A benchmark's folder is gone by the time that somebody looks for its log. */
  private String firstException() throws IOException {
    try (Stream<String> lines = Files.lines(WorkerLauncher.log(folder), ISO_8859_1)) {
      return lines
          .filter(line -> line.matches("(== Java )?Exception.*"))
          .findFirst()
          .map(line -> ", which has: " + line)
          .orElse("");
    }
  }

  private synchronized @Nullable Process start() throws IOException {
    if (stopping || remaining == 0) {
      return null;
    }
    hung = false;
    current.clear();
    WorkerProtocol.Assignment assignment =
        new WorkerProtocol.Assignment(job, seeds.nextLong(), remaining, folder.toString(), avoided);
    Process started = WorkerLauncher.start(assignment);
    worker = started;
    orders = new PrintWriter(started.getOutputStream(), true, UTF_8);
    send(assignment);
    if (paused) {
      send(WorkerProtocol.Order.PAUSE);
    }
    return started;
  }

  /** Whether the worker got as far as its last report. */
  private boolean relay(Process process) throws IOException {
    Deadline nextLook = Deadline.after(Duration.ZERO);
    try (BufferedReader in = process.inputReader(UTF_8)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        WorkerProtocol.Report report = WorkerProtocol.decode(line, WorkerProtocol.Report.class);
        if (report.error() != null) {
          throw new EnvironmentException(report.error());
        }
        if (nextLook.getAsBoolean()) {
          peakMemoryMib = Math.max(peakMemoryMib, PeakMemory.ofFamilyMib(process.toHandle()));
          nextLook = Deadline.after(MEMORY_INTERVAL);
        }
        remaining -= report.counts().functions;
        sink.accept(report);
        if (report.last()) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException cutShort) {
      return false;
    }
  }

  /** A dead worker's pipe fails in silence; {@link #run} learns of its death by reading. */
  private void send(Object message) {
    if (orders != null) {
      orders.println(WorkerProtocol.encode(message));
    }
  }

  /** Also holds for the workers that are started later. */
  synchronized void avoid(long[] features) {
    avoided.add(features);
    send(new WorkerProtocol.Avoidance(features));
  }

  /** Makes the worker wait after its present batch, or go on. */
  synchronized void pause(boolean waits) {
    if (waits != paused) {
      paused = waits;
      send(waits ? WorkerProtocol.Order.PAUSE : WorkerProtocol.Order.RESUME);
    }
  }

  /** Asks the worker to judge what it has queued, and to end. */
  synchronized void stop() {
    stopping = true;
    send(WorkerProtocol.Order.STOP);
  }

  long peakMemoryMib() {
    return peakMemoryMib;
  }

  private synchronized boolean isStopping() {
    return stopping;
  }

  private synchronized boolean hasHung() {
    return hung;
  }

  /** Kills a worker that has spent too long on one input. CPU time ignores a busy machine. */
  synchronized void checkForHang() {
    Duration used =
        Optional.ofNullable(worker)
            .flatMap(it -> it.info().totalCpuDuration())
            .orElse(Duration.ZERO);
    if (current.serial() != watchedSerial || current.get().isEmpty()) {
      watchedSerial = current.serial();
      watchedSince = used;
    } else if (used.minus(watchedSince).compareTo(PATIENCE) > 0) {
      hung = true;
      kill();
    }
  }

  synchronized void kill() {
    if (worker != null) {
      List<ProcessHandle> children = worker.descendants().toList();
      // Unlike the process itself, its handle leaves the pipes open for what is still in them.
      worker.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
