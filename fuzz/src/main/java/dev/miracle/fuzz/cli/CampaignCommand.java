package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.report.TextSummary;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A command that fills a campaign's folder, and ends in good order on Ctrl-C or SIGTERM. */
abstract class CampaignCommand extends Subcommand {
  interface Work {
    Summary run(CampaignListener listener) throws IOException;
  }

  final int run(Path folder, Work work) throws IOException {
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    FuzzProgress progress = new FuzzProgress(err());
    // Only a halt lets a process that got a signal choose its exit code.
    Thread onSignal =
        new Thread(
            () -> {
              progress.requestStop();
              Runtime.getRuntime().halt(exitCode.join());
            });
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      Summary summary;
      try (progress) {
        summary = work.run(progress);
      }
      exitCode.complete(conclude(new StoredCampaign(folder, summary), false));
      return exitCode.join();
    } finally {
      exitCode.complete(ExitCode.ENVIRONMENT);
      removeHook(onSignal);
    }
  }

  private static void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and ends the process.
    }
  }

  /** Prints the outcome, and returns its exit code. */
  final int conclude(StoredCampaign campaign, boolean badInput) {
    Summary summary = campaign.summary();
    TextSummary.plain(campaign).forEach(out()::println);
    if (summary.executions() == 0) {
      err().println("miracle: no function was executed");
    }
    return ExitCode.of(
        summary.failsTheRun(),
        badInput || !summary.corpus().badCases().isEmpty(),
        summary.executions() > 0 && summary.problems().isEmpty());
  }
}
