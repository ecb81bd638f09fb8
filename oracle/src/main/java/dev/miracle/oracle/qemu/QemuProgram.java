package dev.miracle.oracle.qemu;

import dev.miracle.oracle.platform.Platform;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Which QEMU runs a platform's code. */
public final class QemuProgram {
  private QemuProgram() {}

  /** The usual name, unless a variable such as {@code MIRACLE_QEMU_AARCH64} gives another. */
  public static String of(Platform platform) {
    if (platform.obstacle().isPresent()) {
      throw new EnvironmentException(platform.obstacle().get());
    }
    String chosen = System.getenv(variable(platform));
    return chosen == null || chosen.isEmpty() ? platform.qemuProgram() : chosen;
  }

  /** The first line of {@code --version}. */
  public static String version(Platform platform) {
    Subprocess.Result result =
        Subprocess.run(List.of(of(platform), "--version"), new byte[0], Duration.ofSeconds(10));
    if (!result.succeeded()) {
      String cause = "cannot run " + of(platform) + ": " + result.errors().strip();
      throw withAdvice(platform, new EnvironmentException(cause));
    }
    return result.output().lines().findFirst().orElse("");
  }

  static EnvironmentException withAdvice(Platform platform, EnvironmentException failure) {
    String program = platform.qemuProgram();
    String debian = program.startsWith("qemu-system") ? program : "qemu-user";
    return new EnvironmentException(
        "%s (install QEMU, on Debian the package %s, or set %s to its path)"
            .formatted(failure.getMessage(), debian, variable(platform)),
        failure);
  }

  private static String variable(Platform platform) {
    return "MIRACLE_" + platform.qemuProgram().toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
