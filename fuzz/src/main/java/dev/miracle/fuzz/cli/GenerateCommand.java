package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code miracle generate}. */
@Command(name = "generate", description = "Print random functions of generic MIR, as a case file.")
final class GenerateCommand extends Subcommand {
  /** The text is held in memory. */
  private static final int MOST_FUNCTIONS = 100_000;

  @Mixin private final TargetOption targetOption = new TargetOption();
  @Mixin private final OnlyOption only = new OnlyOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same functions. Default: 0.")
  private long seed;

  @Option(
      names = "--functions",
      paramLabel = "N",
      defaultValue = "1",
      description = "How many. Default: 1. With --only other, their callees come on top.")
  private int functions;

  @Override
  public Integer call() {
    if (functions < 1 || functions > MOST_FUNCTIONS) {
      throw badUsage("--functions is from 1 to " + MOST_FUNCTIONS + ", not " + functions);
    }
    Target target = targetOption.orDefault();
    Generator generator =
        new Generator(
            new GeneratorConfig(target.machine(), only.classes(), SupportedOperations.CURRENT_LLVM),
            Selector.of(target.machine(), List.of()).rules(),
            SeedFunctions.NONE);
    SplittableRandom seeds = new SplittableRandom(seed);
    boolean wantsCallees = only.classes().equals(Set.of(Domain.OTHER));
    List<MachineFunction> made = new ArrayList<>();
    while (made.size() < functions) {
      LinkUnit unit = LinkUnit.of(generator.generate(seeds.nextLong()));
      if (wantsCallees || unit.functions().size() == 1) {
        made.add(unit.renamed("f" + made.size()).functions().get(0));
      }
    }
    output.write("# target: " + target.id() + "\n" + MirPrinter.print(made));
    return ExitCode.CLEAN;
  }
}
