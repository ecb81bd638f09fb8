package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.report.ReportWriter;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.process.Deadline;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows campaigns' progress: in their pages, as a bar on a terminal, and elsewhere as ever rarer
 * lines.
 */
final class FuzzProgress implements CampaignListener, AutoCloseable {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final int BAR_WIDTH = 79;
  private static final int BAR_MILLIS = 250;
  private static final double LEAST_LINE_SECONDS = 2;
  private static final double LINE_GROWTH = 1.25;
  private static final Duration PAGE_INTERVAL = Duration.ofSeconds(30);

  private final PrintWriter err;
  private final @Nullable ProgressBar bar;
  private double nextLine = LEAST_LINE_SECONDS;
  private @Nullable Path pagedFolder;
  private Deadline pageIsOld = Deadline.after(Duration.ZERO);
  private volatile boolean stopRequested;

  // JDK 22 to 24 have a console even in a pipe; the bar is then merely untidy.
  @SuppressWarnings("SystemConsoleNull")
  FuzzProgress(PrintWriter err) {
    this.err = err;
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
  public void progress(Summary soFar, Budget budget) {
    String status =
        String.format(
            Locale.ROOT,
            "%,.0f functions/s, %s%d findings",
            soFar.functions() / Math.max(1, soFar.seconds()),
            StoredCampaign.testsLlc(soFar)
                ? blocks(soFar)
                : soFar.rules().covered() + "/" + soFar.rules().total() + " rules, ",
            soFar.findings().size());
    if (bar != null) {
      bar.stepTo((long) (100 * budget.usedBy(soFar))).setExtraMessage(status);
    } else if (soFar.seconds() >= nextLine) {
      err.printf(
          Locale.ROOT, "%.0f s: %,d functions, %s%n", soFar.seconds(), soFar.functions(), status);
      nextLine = Math.max(soFar.seconds() + LEAST_LINE_SECONDS, soFar.seconds() * LINE_GROWTH);
    }
  }

  private static String blocks(Summary soFar) {
    return soFar.coverage().total() == 0
        ? ""
        : String.format(Locale.ROOT, "%,d blocks, ", soFar.coverage().reached());
  }

  @Override
  public void saved(StoredCampaign campaign) {
    if (!campaign.folder().equals(pagedFolder)) {
      nextLine = LEAST_LINE_SECONDS;
    } else if (campaign.summary().state() == Summary.State.RUNNING && !pageIsOld.getAsBoolean()) {
      return;
    }
    ReportWriter.write(campaign);
    pagedFolder = campaign.folder();
    pageIsOld = Deadline.after(PAGE_INTERVAL);
  }

  @Override
  public void note(String message) {
    err.println((bar == null ? "" : CLEAR_LINE) + message);
  }

  /** For any thread. */
  void requestStop() {
    stopRequested = true;
  }

  @Override
  public boolean wantsStop() {
    return stopRequested;
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      err.append(CLEAR_LINE).flush();
    }
  }
}
