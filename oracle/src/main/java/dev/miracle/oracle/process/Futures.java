package dev.miracle.oracle.process;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Waits for work on other threads. */
public final class Futures {
  private Futures() {}

  /** The result. What the work has thrown is thrown here as it is. */
  public static <T> T join(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Whether the work ends within {@code limit}, in whatever way. */
  public static boolean endsWithin(CompletableFuture<?> work, Duration limit) {
    return work.handle((result, thrown) -> true)
        .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Runs each piece of work on a thread of its own, which does not keep the JVM alive. */
  public static Executor onDaemonThreads(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      thread.start();
    };
  }
}
