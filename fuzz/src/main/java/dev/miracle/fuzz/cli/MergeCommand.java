package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.report.ReportWriter;
import dev.miracle.fuzz.store.CampaignMerger;
import dev.miracle.fuzz.store.FolderLock;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Join the folders of shards or other campaigns.")
final class MergeCommand extends CampaignCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "Folders of fuzz, nightly or merge. They are only read.")
  private List<Path> folders = List.of();

  @SuppressWarnings("NullAway.Init")
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder, or that of an earlier merge to add to.")
  private Path destination;

  @Override
  public Integer call() throws IOException {
    List<StoredCampaign> sources = new ArrayList<>();
    for (Path folder : folders) {
      try {
        sources.add(StoredCampaign.read(folder).checked());
      } catch (InputException e) {
        err().println(e.getMessage());
      }
    }
    if (sources.isEmpty()) {
      return ExitCode.USAGE;
    }
    try (FolderLock lock = FolderLock.acquire(destination)) {
      StoredCampaign merged = new StoredCampaign(destination, CampaignMerger.into(lock, sources));
      ReportWriter.write(merged);
      return conclude(merged, sources.size() < folders.size());
    }
  }
}
