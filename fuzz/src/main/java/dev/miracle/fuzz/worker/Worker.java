package dev.miracle.fuzz.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.Jazzer;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.oracle.process.EnvironmentException;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A worker process, and Jazzer's target in it. It ends as soon as its standard input does. */
public final class Worker {
  /** The position of the nice value after the program's name in {@code /proc/self/stat}. */
  private static final int NICE_FIELD = 16;

  // Jazzer calls only static methods.
  private static final CompletableFuture<WorkerProtocol.Assignment> ASSIGNMENT =
      new CompletableFuture<>();
  private static final CompletableFuture<WorkerLoop> LOOP = new CompletableFuture<>();
  private static final PrintStream CAMPAIGN =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  private Worker() {}

  /** Takes Jazzer's arguments. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.setOut(System.err);
    keepNiceness();
    Thread listener = new Thread(Worker::listen, "orders");
    listener.setDaemon(true);
    listener.start();
    Jazzer.main(arguments);
  }

  /**
   * Linux can share the CPU equally among sessions, and ours is new; see sched(7) on autogroups.
   */
  private static void keepNiceness() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
      String nice = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[NICE_FIELD];
      Files.writeString(Path.of("/proc/self/autogroup"), nice, StandardOpenOption.WRITE);
    } catch (IOException e) {
      System.err.println("this session keeps its share of the CPU: " + e);
    }
  }

  private static void listen() {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      ASSIGNMENT.complete(WorkerProtocol.decode(in.readLine(), WorkerProtocol.Assignment.class));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("{")) {
          LOOP.join().avoid(WorkerProtocol.decode(line, WorkerProtocol.Avoidance.class));
        } else {
          LOOP.join().obey(WorkerProtocol.decode(line, WorkerProtocol.Order.class));
        }
      }
    } catch (IOException e) {
      System.err.println("the campaign is gone: " + e);
    } finally {
      exit();
    }
  }

  /** Called by Jazzer, once it instruments the classes that get loaded. */
  public static void fuzzerInitialize() throws IOException {
    try {
      LOOP.complete(new WorkerLoop(ASSIGNMENT.join(), Worker::send));
    } catch (EnvironmentException e) {
      giveUp(e);
    }
  }

  /** Called by Jazzer. Failures go to the campaign, since Jazzer would take them all for one. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    WorkerLoop loop = LOOP.join();
    try {
      if (loop.isDone()) {
        loop.finish();
        exit();
      }
      loop.fuzz(bytes);
    } catch (EnvironmentException e) {
      giveUp(e);
    }
  }

  private static void giveUp(EnvironmentException cause) {
    send(
        new WorkerProtocol.Report(
            new SearchCounts(),
            List.of(),
            List.of(),
            List.of(),
            new int[0],
            true,
            cause.getMessage()));
    exit();
  }

  private static void send(WorkerProtocol.Report report) {
    CAMPAIGN.println(WorkerProtocol.encode(report));
  }

  /** Halts, because libFuzzer takes an exit from its target for a crash. */
  private static void exit() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }
}
