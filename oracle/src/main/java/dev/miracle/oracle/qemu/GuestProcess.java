package dev.miracle.oracle.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.Scratch;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.oracle.process.Child;
import dev.miracle.oracle.process.EnvironmentException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One QEMU with the guest in it. The guest exits at the end of its input, so with the JVM too. */
final class GuestProcess {
  /** A QEMU that stays silent for this long beyond the guest's own limits is killed. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  /** Ctrl-C can kill a QEMU before the guest has begun to ignore it. */
  private static final int START_ATTEMPTS = 3;

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final Child child;
  private final Reply reply;
  private CompletableFuture<Boolean> overdue = new CompletableFuture<>();

  private GuestProcess(List<String> command, GuestArchitecture architecture) {
    child = Child.startDialogue(command, Map.of(), errors);
    reply = new Reply(child.process().getInputStream(), architecture);
  }

  /** Starts QEMU, and waits until the guest answers. */
  static GuestProcess start(Cpu cpu, GuestImage image, GuestArchitecture architecture) {
    Platform platform = cpu.platform();
    String program = QemuProgram.of(platform);
    try {
      Path guest = image.unpack();
      try {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(cpu.qemuArguments());
        command.add(guest.toString());
        for (int attempt = 1; ; attempt++) {
          GuestProcess process = new GuestProcess(command, architecture);
          if (process.setUp(platform)) {
            return process;
          }
          String end = process.kill();
          if (attempt == START_ATTEMPTS) {
            throw new EnvironmentException(program + " does not run the guest program: " + end);
          }
        }
      } finally {
        Files.delete(guest);
      }
    } catch (IOException e) {
      throw new EnvironmentException("cannot unpack the guest program: " + e, e);
    } catch (EnvironmentException e) {
      throw QemuProgram.withAdvice(platform, e);
    }
  }

  private boolean setUp(Platform platform) {
    int units = platform.machine().unitCount();
    ByteBuffer message = Request.allocate(2 * Long.BYTES * (1 + units) + Scratch.SIZE);
    message.putLong(Scratch.ADDRESS).putLong(Scratch.SIZE).put(Scratch.filler());
    for (int unit = 0; unit < units; unit++) {
      message.putLong(Input.filler(unit, 0)).putLong(Input.filler(unit, 1));
    }
    killAfter(SILENCE);
    try {
      child
          .process()
          .getOutputStream()
          .write(message.array(), message.arrayOffset(), message.position());
      child.process().getOutputStream().flush();
      return reply.word() == Request.CODE;
    } catch (IOException died) {
      return false;
    } finally {
      answered();
    }
  }

  /** Sends a batch. The caller reads the reply, and then calls {@link #answered}. */
  Reply send(Request request) throws IOException {
    killAfter(SILENCE.plus(request.longestRun()));
    request.writeTo(child.process().getOutputStream());
    return reply;
  }

  void answered() {
    overdue.complete(false);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The kill shows as the end of the reply.
  private void killAfter(Duration time) {
    overdue = new CompletableFuture<>();

    overdue
        .completeOnTimeout(true, time.toMillis(), MILLISECONDS)
        .thenAccept(
            late -> {
              if (late) {
                child.process().toHandle().destroyForcibly();
              }
            });
  }

  Duration cpuTime() {
    return child.process().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Ends QEMU if it still runs, and says how it ended. */
  String kill() {
    answered();
    child.process().descendants().forEach(ProcessHandle::destroyForcibly);
    child.process().toHandle().destroyForcibly();
    String status = "exit code " + child.exitCode().join();
    return errors.toString(UTF_8).lines().findFirst().map(e -> status + ", " + e).orElse(status);
  }
}
