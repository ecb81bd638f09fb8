package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.BenchmarkException;
import dev.miracle.fuzz.bench.BlockBenchmark;
import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code miracle bench blocks}. */
@Command(
    name = "blocks",
    description = "Compare the blocks of llc that a campaign and files of IR reach.")
final class BlockBenchCommand extends Subcommand {
  @SuppressWarnings("NullAway.Init")
  @Parameters(paramLabel = "DIR", description = "The campaign.")
  private Path campaign;

  @Option(
      names = "--cases",
      required = true,
      paramLabel = "PATH",
      description = "Files or folders.")
  private List<Path> cases = new ArrayList<>();

  @Option(
      names = "--gaps",
      paramLabel = "N",
      description = "Name the N files that reach most of what the campaign does not.")
  private int gaps;

  @Mixin private final TargetOption targetOption = new TargetOption();
  @Mixin private final BackendOptions backend = new BackendOptions();

  @Override
  public Integer call() throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      BlockBenchmark blocks =
          new BlockBenchmark(
              backend.open(),
              targetOption.orDefault(),
              StoredCampaign.read(campaign),
              cases,
              folder.path());
      blocks.figures().forEach(out()::println);
      blocks.gaps().stream()
          .limit(Math.max(0, gaps))
          .forEach(gap -> out().println(gap.blocks() + " missed: " + gap.file()));
    } catch (BenchmarkException | UnsupportedException e) {
      throw new EnvironmentException(String.valueOf(e.getMessage()), e);
    }
    return ExitCode.CLEAN;
  }
}
