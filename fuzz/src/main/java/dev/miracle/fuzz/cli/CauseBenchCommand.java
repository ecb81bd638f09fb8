package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.LabelledCauseBenchmark;
import dev.miracle.fuzz.bench.PlantedCauseBenchmark;
import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "causes", description = "Measure how well findings fit causes that are known.")
final class CauseBenchCommand extends Subcommand {
  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "Cases with their causes, as in corpus/causes.tsv.")
  private @Nullable Path labels;

  @Option(
      names = "--planted",
      paramLabel = "FILE",
      description = "Wrong encodings to plant, with faulty-llc.pl beside them.")
  private @Nullable Path planted;

  @Option(
      names = "--failures",
      paramLabel = "N",
      description = "For each planted fault. Default: 5.")
  private int failures = 5;

  @Option(names = "--seed", paramLabel = "N", description = "Of their functions. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only the labels' lines and the faults that hold this.")
  private Pattern only = Pattern.compile("");

  @Option(names = "--llc", paramLabel = "PATH", description = "Repeatable. Default: llc-22.")
  private List<String> programs = List.of("llc-22");

  @Option(
      names = "--opt",
      paramLabel = "N",
      split = ",",
      description = "Faults are planted at the last. Default: 0,2.")
  private List<Integer> levels = List.of(0, 2);

  @Option(names = "--isel", paramLabel = "NAME", split = ",", description = "Default: global,dag.")
  private List<String> selectors = List.of("global", "dag");

  @Override
  public Integer call() throws IOException {
    if (labels == null && planted == null) {
      throw badUsage("give --labels, --planted or both");
    } else if (levels.stream().anyMatch(level -> level < 0 || level > 3) || failures < 1) {
      throw badUsage("--opt is from 0 to 3, and --failures at least 1");
    } else if (!Configuration.SELECTORS.containsAll(selectors)) {
      throw badUsage("--isel takes " + String.join(", ", Configuration.SELECTORS));
    }
    for (Path file : Stream.of(labels, planted).filter(Objects::nonNull).toList()) {
      if (!Files.isRegularFile(file)) {
        throw new InputException(file.toString(), "no such file");
      }
    }
    if (labels != null) {
      LabelledCauseBenchmark corpus = new LabelledCauseBenchmark(labels, out()::println);
      for (String program : programs) {
        corpus.measure(
            selectors.stream()
                .flatMap(
                    isel -> levels.stream().map(level -> BackendOptions.llc(program, level, isel)))
                .toList(),
            only);
      }
      out().println(corpus.total());
    }
    if (planted != null) {
      for (String isel : selectors) {
        plant(new PlantedCauseBenchmark(planted, only), isel);
      }
    }
    return ExitCode.CLEAN;
  }

  private void plant(PlantedCauseBenchmark faults, String isel) throws IOException {
    Function<String, Backend> opener =
        program -> BackendOptions.llc(program, levels.get(levels.size() - 1), isel);
    for (String program : programs) {
      try (TemporaryFolder folder = TemporaryFolder.create()) {
        faults
            .measure(opener.apply(program), opener, failures, seed, folder.path())
            .forEach(line -> out().println(program + " " + isel + ": " + line));
      }
    }
  }
}
