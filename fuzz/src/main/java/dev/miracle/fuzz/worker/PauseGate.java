package dev.miracle.fuzz.worker;

import java.util.concurrent.CompletableFuture;

/** Holds one thread for as long as another says so. */
final class PauseGate {
  private volatile CompletableFuture<Boolean> opened = CompletableFuture.completedFuture(true);

  synchronized void set(boolean closed) {
    if (!closed) {
      opened.complete(true);
    } else if (opened.isDone()) {
      opened = new CompletableFuture<>();
    }
  }

  void pass() {
    opened.join();
  }
}
