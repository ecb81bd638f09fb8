package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.SuiteBenchmark;
import dev.miracle.fuzz.bench.SuiteBenchmark.Listed;
import dev.miracle.fuzz.bench.SuiteTally;
import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.judge.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code miracle bench suite}. */
@Command(name = "suite", description = "Count the listed functions that get a real verdict.")
final class SuiteBenchCommand extends Subcommand {
  @SuppressWarnings("NullAway.Init")
  @Option(
      names = "--cases",
      required = true,
      paramLabel = "FILE",
      description = "A table with the columns file, function and class, between tabs.")
  private Path list;

  @Option(names = "--class", paramLabel = "NAME", split = ",", description = "Only these classes.")
  private List<String> groups = new ArrayList<>();

  @Option(names = "--only", paramLabel = "REGEX", description = "Only files with a match.")
  private Pattern files = Pattern.compile("");

  @Option(names = "--sample", paramLabel = "N", description = "Only N files, drawn by the seed.")
  private @Nullable Integer sample;

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(names = "--all-configs", description = "Each configuration of a file, not its first.")
  private boolean allConfigurations;

  @Option(names = "--verbose", description = "Print each non-result too.")
  private boolean verbose;

  @Mixin private final InputsOption inputs = new InputsOption();
  @Mixin private final BackendOptions backend = new BackendOptions();

  private final Map<String, SuiteTally> tallies = new TreeMap<>();

  @Override
  public Integer call() {
    if (sample != null && sample < 1) {
      throw badUsage("--sample is at least 1");
    }
    List<Listed> chosen =
        sampled(
            SuiteBenchmark.read(list).stream()
                .filter(each -> groups.isEmpty() || groups.contains(each.group()))
                .filter(each -> files.matcher(each.file().toString()).find())
                .toList());
    if (chosen.isEmpty()) {
      throw badUsage("no function of " + list + " is chosen");
    }
    try (Oracle oracle = new Oracle(backend.open())) {
      new SuiteBenchmark(chosen, allConfigurations)
          .run(
              oracle.withInputs(inputs.budget()),
              backend.readOptions(oracle.backend(), null),
              this::report);
    }
    tallies.forEach((group, tally) -> tally.lines(group).forEach(out()::println));
    return ExitCode.CLEAN;
  }

  private List<Listed> sampled(List<Listed> all) {
    if (sample == null) {
      return all;
    }
    List<Path> drawn = new ArrayList<>(all.stream().map(Listed::file).distinct().toList());
    Collections.shuffle(drawn, new Random(seed));
    List<Path> kept = drawn.subList(0, Math.min(sample, drawn.size()));
    return all.stream().filter(each -> kept.contains(each.file())).toList();
  }

  private void report(Listed function, Result result) {
    tallies.computeIfAbsent(function.group(), unused -> new SuiteTally()).add(result.verdict());
    if (result.verdict().kind().isFailure() || (verbose && result.verdict().kind().isNonResult())) {
      out().println(function.group() + ": " + result);
    }
  }
}
