package dev.miracle.oracle.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A loaded program that waits before its {@code main}, and forks for each run. It serves one run at
 * a time, and ends with the JVM. {@code fork-server.c} has the protocol.
 */
final class ForkServer {
  /** A program, and the library that it loads besides the server. */
  private record Kind(String program, @Nullable Preload preload) {}

  private static final long GREETING = 0x4d697261636c6521L;
  private static final Duration LOADING_LIMIT = Duration.ofSeconds(20);
  private static final int KILLED = 137;
  private static final Executor READERS = Executors.newCachedThreadPool(ChildProcess::daemon);

  private static final Map<Kind, Deque<ForkServer>> IDLE = new ConcurrentHashMap<>();

  /** The programs that take no preloaded library, such as static ones, and scripts. */
  private static final Set<Kind> UNFORKABLE = ConcurrentHashMap.newKeySet();

  private final Process process;
  private final DataOutputStream requests;
  private final DataInputStream replies;
  private Duration used = Duration.ZERO;

  private ForkServer(Process process) {
    this.process = process;
    requests = new DataOutputStream(process.getOutputStream());
    replies = new DataInputStream(process.getInputStream());
  }

  /** Empty if the program has to be started the ordinary way. */
  static Optional<RunningProgram> fork(
      List<String> command,
      Map<String, String> variables,
      @Nullable Preload preload,
      byte[] stdin) {
    Kind kind = new Kind(command.get(0), preload);
    Deque<ForkServer> idle = IDLE.computeIfAbsent(kind, unused -> new ConcurrentLinkedDeque<>());
    return Optional.ofNullable(idle.poll())
        .or(() -> UNFORKABLE.contains(kind) ? Optional.empty() : start(kind, variables))
        .flatMap(server -> server.request(command.subList(1, command.size()), stdin, idle));
  }

  static boolean hasRefused(String program) {
    return UNFORKABLE.contains(new Kind(program, null));
  }

  /** Ends the idle servers whose library is {@code chosen}, and waits for that. */
  static void endAll(Predicate<@Nullable Preload> chosen) {
    for (Kind kind : List.copyOf(IDLE.keySet())) {
      if (chosen.test(kind.preload)) {
        for (ForkServer server : Objects.requireNonNull(IDLE.remove(kind))) {
          server.process.destroyForcibly().onExit().join();
        }
        UNFORKABLE.remove(kind);
      }
    }
  }

  private static Optional<ForkServer> start(Kind kind, Map<String, String> variables) {
    try (PreloadedLibrary library = PreloadedLibrary.extract("fork-server");
        PreloadedLibrary other =
            kind.preload == null ? null : PreloadedLibrary.extract(kind.preload.library())) {
      Map<String, String> all = new HashMap<>(other == null ? variables : other.addedTo(variables));
      if (kind.preload != null) {
        all.putAll(kind.preload.variables());
      }
      ForkServer server = launch(kind.program, library.addedTo(all));
      if (server.greetsAs(kind.program)) {
        return Optional.of(server);
      }
      server.end();
    } catch (IOException | EnvironmentException e) {
      // The ordinary start says what is wrong, if that is anything about the program.
    }
    UNFORKABLE.add(kind);
    return Optional.empty();
  }

  /** With an argument on which a program that ignores the library ends at once. */
  private static ForkServer launch(String program, Map<String, String> variables) {
    return new ForkServer(
        ChildProcess.startDialogue(
                List.of(program, "--version"), variables, OutputStream.nullOutputStream())
            .process());
  }

  /**
   * For a script, its interpreter answers. A fork's streams are files that are read once it ends,
   * so a script could lose output by opening one again, or through a filter that outlives it.
   */
  private boolean greetsAs(String program) {
    return CompletableFuture.supplyAsync(() -> readGreeting(program), READERS)
        .completeOnTimeout(false, LOADING_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private boolean readGreeting(String program) {
    try {
      return replies.readLong() == GREETING && new String(receive(), UTF_8).equals(program);
    } catch (IOException e) {
      return false;
    }
  }

  private Optional<RunningProgram> request(
      List<String> arguments, byte[] stdin, Deque<ForkServer> idle) {
    try {
      send(
          arguments.stream()
              .map(word -> word + '\0')
              .collect(Collectors.joining())
              .getBytes(UTF_8));
      send(stdin);
      requests.flush();
      long pid = replies.readLong();
      File errors = new File("/proc/" + process.pid() + "/fd/" + replies.readLong());
      return Optional.of(
          new RunningProgram(
              pid, errors::length, CompletableFuture.supplyAsync(() -> await(idle), READERS)));
    } catch (IOException e) {
      end();
      return Optional.empty();
    }
  }

  private RunningProgram.Ending await(Deque<ForkServer> idle) {
    try {
      int exitCode = (int) replies.readLong();
      Duration before = used;
      used = Duration.of(replies.readLong(), ChronoUnit.MICROS);
      RunningProgram.Ending ending =
          new RunningProgram.Ending(exitCode, receive(), receive(), used.minus(before));
      idle.push(this);
      return ending;
    } catch (IOException e) {
      // Something has killed the server, and so its fork.
      end();
      return new RunningProgram.Ending(KILLED, new byte[0], new byte[0], Duration.ZERO);
    }
  }

  private void send(byte[] block) throws IOException {
    requests.writeLong(block.length);
    requests.write(block);
  }

  private byte[] receive() throws IOException {
    byte[] block = new byte[Math.toIntExact(replies.readLong())];
    replies.readFully(block);
    return block;
  }

  private void end() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
