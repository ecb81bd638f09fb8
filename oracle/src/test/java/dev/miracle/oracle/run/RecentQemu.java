package dev.miracle.oracle.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.oracle.target.Target;
import java.util.Optional;

/** For tests that need the M profile in QEMU's user mode. */
public final class RecentQemu {
  private RecentQemu() {}

  /** Its absence skips the test, and fails it when CI=true. */
  public static void require() {
    Optional<String> obstacle = InstalledGuests.obstacle(Target.MVE_BE);
    if ("true".equals(System.getenv("CI"))) {
      assertThat(obstacle).isEmpty();
    }
    assumeTrue(obstacle.isEmpty(), obstacle.orElse(""));
  }
}
