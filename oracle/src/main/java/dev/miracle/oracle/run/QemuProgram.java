package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.arch.Guest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Which QEMU runs a guest. */
public final class QemuProgram {
  private QemuProgram() {}

  /** The usual name, unless a variable such as {@code MIRACLE_QEMU_AARCH64} gives another. */
  public static String of(Guest guest) {
    String chosen = System.getenv(variable(guest));
    return chosen == null || chosen.isEmpty() ? guest.qemu() : chosen;
  }

  /** The first line of {@code --version}. */
  public static String version(Guest guest) {
    Subprocess.Result result =
        Subprocess.run(List.of(of(guest), "--version"), new byte[0], Duration.ofSeconds(10));
    if (!result.succeeded()) {
      String cause = "cannot run " + of(guest) + ": " + result.errors().strip();
      throw withAdvice(guest, new EnvironmentException(cause));
    }
    return result.output().lines().findFirst().orElse("");
  }

  static EnvironmentException withAdvice(Guest guest, EnvironmentException failure) {
    String debian = guest.qemu().startsWith("qemu-system") ? guest.qemu() : "qemu-user";
    return new EnvironmentException(
        "%s (install QEMU, on Debian the package %s, or set %s to its path)"
            .formatted(failure.getMessage(), debian, variable(guest)),
        failure);
  }

  private static String variable(Guest guest) {
    return "MIRACLE_" + guest.qemu().toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
