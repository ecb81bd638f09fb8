package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.Summary;
import java.io.PrintWriter;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a campaign's progress: as a bar on a terminal, and elsewhere as ever rarer lines. */
final class FuzzProgress implements CampaignListener, AutoCloseable {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int BAR_WIDTH = 79;
  private static final int BAR_MILLIS = 250;
  private static final double LEAST_LINE_SECONDS = 2;
  private static final double LINE_GROWTH = 1.25;

  private final PrintWriter err;
  private final Budget budget;
  private final @Nullable ProgressBar bar;
  private double nextLine = LEAST_LINE_SECONDS;

  // JDK 22 to 24 have a console even in a pipe; the bar is then merely untidy.
  @SuppressWarnings("SystemConsoleNull")
  FuzzProgress(PrintWriter err, Budget budget) {
    this.err = err;
    this.budget = budget;
    bar =
        System.console() == null
            ? null
            : new ProgressBarBuilder()
                .setInitialMax(100)
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .setUpdateIntervalMillis(BAR_MILLIS)
                .continuousUpdate()
                .setConsumer(
                    new DelegatingProgressBarConsumer(
                        line -> err.append(CLEAR_LINE + line).flush(), BAR_WIDTH))
                .build();
  }

  @Override
  public void progress(Summary soFar) {
    String status =
        String.format(
            Locale.ROOT,
            "%,.0f functions/s, %d/%d rules, %d findings",
            soFar.functions() / Math.max(1, soFar.seconds()),
            soFar.rules().covered(),
            soFar.rules().total(),
            soFar.findings().size());
    if (bar != null) {
      bar.stepTo((long) (100 * budget.usedBy(soFar))).setExtraMessage(status);
    } else if (soFar.seconds() >= nextLine) {
      err.printf(
          Locale.ROOT, "%.0f s: %,d functions, %s%n", soFar.seconds(), soFar.functions(), status);
      nextLine = Math.max(soFar.seconds() + LEAST_LINE_SECONDS, soFar.seconds() * LINE_GROWTH);
    }
  }

  @Override
  public void note(String message) {
    err.println((bar == null ? "" : CLEAR_LINE) + message);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      err.append(CLEAR_LINE).flush();
    }
  }
}
