package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.BenchmarkException;
import dev.miracle.fuzz.bench.ReferenceCheck;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code miracle bench reference}. */
@Command(name = "reference", description = "Compare the interpreter with lli on generated IR.")
final class ReferenceBenchCommand extends Subcommand {
  private static final int OLDEST_RELEASE = 18;

  @Option(
      names = "--functions",
      paramLabel = "N",
      description = "How many to compare. Default: ${DEFAULT-VALUE}.")
  private long functions = 100_000;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "That of the first function. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--release",
      paramLabel = "N",
      description = "Use lli-N and opt-N. Default: ${DEFAULT-VALUE}.")
  private int release = IrGeneratorConfig.DEFAULT_RELEASE;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write each function on which they disagree to DIR/SEED.ll.")
  private @Nullable Path folder;

  @Override
  public Integer call() {
    if (functions < 1 || release < OLDEST_RELEASE) {
      throw badUsage("--functions is at least 1, and --release at least " + OLDEST_RELEASE);
    }
    ReferenceCheck.Tally tally;
    try {
      tally = new ReferenceCheck("lli-" + release, "opt-" + release, release).run(seed, functions);
    } catch (BenchmarkException e) {
      throw new EnvironmentException(String.valueOf(e.getMessage()));
    }
    for (ReferenceCheck.Disagreement each : tally.disagreements) {
      out().println("seed " + each.seed() + ": " + each.difference());
      if (folder != null) {
        Disk.write(
            folder.resolve(each.seed() + ".ll"),
            CaseWriter.write(new Case(each.program()), List.of(each.difference())));
      }
    }
    tally.notCompared.forEach((reason, count) -> out().println(count + " not compared: " + reason));
    out()
        .printf(
            Locale.ROOT,
            "reference: %d functions compared: %d agree with lli and %d more once opt has folded"
                + " them, in %d defined bits; %d disagree%n",
            tally.compared(),
            tally.agreeing,
            tally.agreeingOnceFolded,
            tally.definedBits,
            tally.disagreements.size());
    return tally.disagreements.isEmpty() ? ExitCode.CLEAN : ExitCode.FAILURE;
  }
}
