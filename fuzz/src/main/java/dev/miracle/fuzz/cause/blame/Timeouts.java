package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Verdict;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Shortens a backend's time limit, for work on cases that are known or likely to hang. */
public final class Timeouts {
  private static final Duration TIMEOUT = Duration.ofMillis(120);

  private static final Duration BRISK_TIMEOUT = Duration.ofSeconds(1);

  private static final Duration SEARCH_TIMEOUT = Duration.ofSeconds(2);

  private static final Duration USUAL_START_UP = Duration.ofMillis(30);

  private Timeouts() {}

  /** For a campaign's workers. Triage gives the full limit to what seems to hang there. */
  public static Backend searching(Backend backend) {
    return limited(backend, SEARCH_TIMEOUT);
  }

  /** For sifting many failures, of which some may hang. A finding needs the full limit. */
  public static Backend brisk(Backend backend) {
    return limited(backend, BRISK_TIMEOUT);
  }

  /** The backend to try variants of {@code failure} on. Only for a hang is it another one. */
  public static Backend towards(Failure failure, Backend backend) {
    return failure.verdict() instanceof Verdict.Hang ? towardsHangs(backend) : backend;
  }

  public static Backend towardsHangs(Backend backend) {
    return limited(backend, TIMEOUT);
  }

  /** An llc that is slow to start gets as many times more, up to the limit that it has. */
  public static Backend limited(Backend backend, Duration timeout) {
    if (!(backend instanceof LlcBackend llc)) {
      return ((BuiltInBackend) backend).withTimeout(timeout);
    }
    Duration scaled = timeout.multipliedBy(Math.max(1, llc.startUp().dividedBy(USUAL_START_UP)));
    return llc.with(
        llc.options().withTimeout(Collections.min(List.of(scaled, llc.options().timeout()))));
  }
}
