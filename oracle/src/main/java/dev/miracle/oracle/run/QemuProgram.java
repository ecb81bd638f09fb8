package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Which QEMU runs a target's code. */
public final class QemuProgram {
  private QemuProgram() {}

  /** The usual name, unless a variable such as {@code MIRACLE_QEMU_AARCH64} gives another. */
  public static String of(Target target) {
    if (target.obstacle().isPresent()) {
      throw new EnvironmentException(target.obstacle().get());
    }
    String chosen = System.getenv(variable(target));
    return chosen == null || chosen.isEmpty() ? target.guest().qemu() : chosen;
  }

  /** The first line of {@code --version}. */
  public static String version(Target target) {
    Subprocess.Result result =
        Subprocess.run(List.of(of(target), "--version"), new byte[0], Duration.ofSeconds(10));
    if (!result.succeeded()) {
      String cause = "cannot run " + of(target) + ": " + result.errors().strip();
      throw withAdvice(target, new EnvironmentException(cause));
    }
    return result.output().lines().findFirst().orElse("");
  }

  static EnvironmentException withAdvice(Target target, EnvironmentException failure) {
    String program = target.guest().qemu();
    String debian = program.startsWith("qemu-system") ? program : "qemu-user";
    return new EnvironmentException(
        "%s (install QEMU, on Debian the package %s, or set %s to its path)"
            .formatted(failure.getMessage(), debian, variable(target)),
        failure);
  }

  private static String variable(Target target) {
    return "MIRACLE_" + target.guest().qemu().toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
