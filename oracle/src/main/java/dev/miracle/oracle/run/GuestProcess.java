package dev.miracle.oracle.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.ChildProcess;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Guest;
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
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** One QEMU with the guest in it. The guest exits at the end of its input, so with the JVM too. */
final class GuestProcess {
  /** A QEMU that stays silent for this long beyond the guest's own limits is killed. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  /** Ctrl-C can kill a QEMU before the guest has begun to ignore it. */
  private static final int START_ATTEMPTS = 3;

  /**
   * Translated code is used for one batch, but would pile up to 128 MiB. QEMU 8.2 and later read
   * this.
   */
  private static final Map<String, String> VARIABLES = Map.of("QEMU_TB_SIZE", "8");

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final ChildProcess child;
  private final GuestReply reply;
  private volatile BooleanSupplier overdue = () -> false;

  private GuestProcess(List<String> command, Abi abi, GuestImage image) {
    child = ChildProcess.startDialogue(command, VARIABLES, errors);
    reply = new GuestReply(child.process().getInputStream(), abi, image);
    watch();
  }

  /** Starts QEMU, and waits until the guest answers. */
  static GuestProcess start(Guest choice, GuestImage image, Target target) {
    String program = QemuProgram.of(choice);
    try {
      Path guest = image.unpack();
      try {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(choice.arguments());
        command.add(guest.toString());
        for (int attempt = 1; ; attempt++) {
          GuestProcess process = new GuestProcess(command, target.abi(), image);
          if (process.setUp(target, image)) {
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
      throw QemuProgram.withAdvice(choice, e);
    }
  }

  private boolean setUp(Target target, GuestImage image) {
    int units = target.machine().unitCount();
    ByteBuffer message = image.allocate(2 * Long.BYTES * (1 + units) + ScratchMemory.SIZE);
    message.putLong(ScratchMemory.ADDRESS).putLong(ScratchMemory.SIZE).put(ScratchMemory.filler());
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
      return reply.word() == Linker.CODE;
    } catch (IOException died) {
      return false;
    } finally {
      answered();
    }
  }

  /** Sends a batch. The caller reads the reply, and then calls {@link #answered}. */
  GuestReply send(GuestRequest request) throws IOException {
    killAfter(SILENCE.plus(request.longestRun()));
    request.writeTo(child.process().getOutputStream());
    return reply;
  }

  void answered() {
    overdue = () -> false;
  }

  private void killAfter(Duration time) {
    overdue = Deadline.after(time);
  }

  /** A timer for each request would wake a thread, which costs more than a small request. */
  @SuppressWarnings("FutureReturnValueIgnored") // The kill shows as the end of the reply.
  private void watch() {
    if (overdue.getAsBoolean()) {
      child.process().toHandle().destroyForcibly();
    } else if (child.process().isAlive()) {
      CompletableFuture.runAsync(
          this::watch, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run));
    }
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
