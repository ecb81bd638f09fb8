package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "adopt", description = "Add a finding's minimal case to a corpus.")
final class AdoptCommand extends Subcommand {
  @SuppressWarnings("NullAway.Init")
  @Parameters(paramLabel = "FINDING", description = "A folder in a campaign's findings.")
  private Path finding;

  @Option(
      names = "--corpus",
      paramLabel = "DIR",
      description = "The case goes to DIR/TARGET/findings. Default: corpus.")
  private Path corpus = Path.of("corpus");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The new file's name, without its suffix. Default: the finding's id.")
  private @Nullable String name;

  @Override
  public Integer call() throws IOException {
    Path source = FindingFolder.caseIn(finding);
    Case adopted = FindingFolder.onlyCase(source);
    if (name != null && !name.matches("\\w[\\w.-]*")) {
      throw badUsage("--name takes letters, digits, '_', '.' and '-', not '" + name + "'");
    }
    String stem = name == null ? String.valueOf(finding.toRealPath().getFileName()) : name;
    Path file =
        corpus.resolve(
            Path.of(adopted.target().preset().id(), "findings", stem + CaseWriter.suffix(adopted)));
    if (Files.exists(file) && Files.mismatch(source, file) >= 0) {
      throw new InputException(file.toString(), "holds another case; choose a --name");
    }
    OutputOption.save(file, Files.readAllBytes(source));
    out().println(file);
    return ExitCode.CLEAN;
  }
}
