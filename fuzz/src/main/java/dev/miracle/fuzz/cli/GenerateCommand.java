package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.text.IrPrinter;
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
@Command(
    name = "generate",
    description = "Print random functions of generic MIR or LLVM IR, as a case file.")
final class GenerateCommand extends Subcommand {
  /** The text is held in memory. */
  private static final int MOST_FUNCTIONS = 100_000;

  private static final int OLDEST_RELEASE = 14;

  @Mixin private final TargetOption targetOption = new TargetOption();
  @Mixin private final FromOption from = new FromOption();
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
      description = "How many. Default: 1. Their callees come on top.")
  private int functions;

  @Option(
      names = "--release",
      paramLabel = "N",
      description = "For IR: the LLVM that has to read it, from 14 on. Default: ${DEFAULT-VALUE}.")
  private int release = IrGeneratorConfig.DEFAULT_RELEASE;

  @Override
  public Integer call() {
    if (release < OLDEST_RELEASE) {
      throw badUsage("--release is at least " + OLDEST_RELEASE + ", not " + release);
    }
    if (functions < 1 || functions > MOST_FUNCTIONS) {
      throw badUsage("--functions is from 1 to " + MOST_FUNCTIONS + ", not " + functions);
    }
    if (from.languages().size() > 1) {
      throw badUsage("a file holds one language; give --from mir or --from ir");
    }
    if (only.classes().equals(Set.of(Domain.INTRINSIC))
        && !from.languages().contains(SourceLanguage.IR)) {
      throw badUsage("--only intrinsic needs --from ir");
    }
    Target target = targetOption.orDefault();
    output.write(from.languages().contains(SourceLanguage.IR) ? ir(target) : mir(target));
    return ExitCode.CLEAN;
  }

  private String ir(Target target) {
    IrGenerator generator =
        new IrGenerator(
            new IrGeneratorConfig(
                target, List.of(), release, only.classes(), GeneratorPolicy.DEFAULT));
    SplittableRandom seeds = new SplittableRandom(seed);
    List<IrSymbol> symbols = new ArrayList<>();
    for (int i = 0; i < functions; i++) {
      symbols.addAll(
          generator
              .generate(
                  InputLayout.forIr(Generator.randomBytes(seeds.nextLong()), seed + i), "f" + i)
              .module()
              .symbols()
              .values());
    }
    String flags =
        String.join(" ", target.llcFlags())
            + (release == OLDEST_RELEASE ? " -opaque-pointers" : "");
    return "; RUN: llc " + flags + " %s -o -\n\n" + IrPrinter.print(IrModule.of(symbols), release);
  }

  private String mir(Target target) {
    Generator generator =
        new Generator(
            new GeneratorConfig(target.machine(), only.classes(), SupportedOperations.CURRENT_LLVM),
            Selector.of(target.guide().machine(), List.of()).rules(),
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
    return "# target: " + target.id() + "\n" + MirPrinter.print(made);
  }
}
