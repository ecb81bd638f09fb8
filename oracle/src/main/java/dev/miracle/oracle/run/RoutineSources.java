package dev.miracle.oracle.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.EnvironmentException;
import java.util.Optional;

/** The guest's library of routines in source form, for programs that run without the guest. */
public final class RoutineSources {
  /**
   * A row of {@code routines/table.inc}.
   *
   * @param operation the function in C that does the work
   * @param takesFloatsInCore whether it does so under either float ABI
   */
  public record Routine(
      String name, String operation, boolean takesFloatsInCore, String signature) {}

  private RoutineSources() {}

  /** {@code family} is {@code aarch64} or {@code arm}. */
  public static Optional<Routine> find(String family, String name) {
    return file(family + ".txt")
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .map(line -> line.split(" "))
        .map(row -> new Routine(row[0], row[1], row[2].equals("1"), row[3]))
        .findFirst();
  }

  public static String file(String name) {
    return new String(
        GuestImage.resource("routines/" + name)
            .orElseThrow(
                () ->
                    new EnvironmentException("this build lacks " + name + "; build Miracle again")),
        UTF_8);
  }
}
