package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.CaseFinder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Says now and then how far a long replay has come. */
final class ReplayProgress {
  private final List<Path> paths;
  private final PrintWriter err;
  private final Duration interval;
  private final long start = System.nanoTime();
  private Deadline isDue;
  private String file = "";
  private int filesBegun;
  private int files;
  private long functions;

  ReplayProgress(List<Path> paths, PrintWriter err, Duration interval) {
    this.paths = paths;
    this.err = err;
    this.interval = interval;
    isDue = Deadline.after(interval);
  }

  void count(Result result) {
    functions++;
    filesBegun += result.file().equals(file) ? 0 : 1;
    file = result.file();
    if (isDue.getAsBoolean()) {
      if (files == 0) {
        paths.forEach(
            path -> CaseFinder.visit(path, true, each -> files++, (folder, error) -> files++));
      }
      err.printf(
          Locale.ROOT,
          "%d s: file %,d of %,d, %,d functions%n",
          Duration.ofNanos(System.nanoTime() - start).toSeconds(),
          filesBegun,
          files,
          functions);
      isDue = Deadline.after(interval);
    }
  }
}
