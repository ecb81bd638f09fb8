package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.generate.ir.IrSeeds;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.rules.RuleSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Makes a function from any bytes: in generic MIR or in IR, new or edited from a seed. */
public final class ProgramGenerator {
  private static final int MOST_ANCESTORS = 64;

  private final Map<String, Optional<Program>> ancestors = new HashMap<>();
  private final Sources sources;
  private final Generator mir;
  private final IntFunction<IrGeneratorConfig> irOfBatch;
  private final IrSeeds irSeeds;
  private final List<SeedFunctions.Seed> uneditedMir;

  /** {@code irOfBatch} gives the target and the flags of the new IR in a batch, by its number. */
  public ProgramGenerator(
      Sources sources,
      GeneratorConfig config,
      RuleSet rules,
      SeedFunctions mirSeeds,
      IntFunction<IrGeneratorConfig> irOfBatch) {
    this.sources = sources;
    this.irOfBatch = irOfBatch;
    GeneratorPolicy policy =
        sources.fresh().contains(SourceLanguage.MIR)
            ? config.policy()
            : config
                .policy()
                .with(Chance.EDITED_SEED, 100)
                .with(Chance.EDITED_SEED_DESPITE_AIM, 100);
    mir =
        new Generator(
            config.with(policy), sources.has(SourceLanguage.MIR) ? rules : null, mirSeeds);
    irSeeds = new IrSeeds(sources.irSeeds());
    uneditedMir = mirSeeds.functions();
  }

  public boolean has(SourceLanguage language) {
    return sources.has(language);
  }

  Generator mir() {
    return mir;
  }

  boolean isIr(byte[] bytes) {
    return has(SourceLanguage.IR) && (!has(SourceLanguage.MIR) || InputLayout.asksForIr(bytes));
  }

  public GeneratedFunction generate(byte[] bytes) {
    if (!isIr(bytes)) {
      Generator.Traced traced = mir.generateTraced(bytes);
      if (traced.seed() == null && !sources.fresh().contains(SourceLanguage.MIR)) {
        // The edit has failed, and no new function may take its place.
        SeedFunctions.Seed seed =
            uneditedMir.get(Math.floorMod(Arrays.hashCode(bytes), uneditedMir.size()));
        return new GeneratedFunction(new MirProgram(seed.function().copy()), seed.path());
      }
      return new GeneratedFunction(new MirProgram(traced.function()), traced.seed());
    }
    int batch = InputLayout.batchOf(bytes);
    IrGeneratorConfig config = irOfBatch.apply(batch);
    ByteChoices choices = new ByteChoices(bytes, config.policy());
    if (!irSeeds.isEmpty()
        && (!sources.fresh().contains(SourceLanguage.IR)
            || choices.chance(Chance.IR_EDITED_SEED))) {
      IrSeeds.Edited edited = irSeeds.edit(choices, batch, config);
      return new GeneratedFunction(edited.program(), edited.path());
    }
    return new GeneratedFunction(new IrGenerator(config).generate(bytes), null);
  }

  /** Empty if the parent cannot be read, or the edit spoils it. */
  public Optional<GeneratedFunction> edit(byte[] bytes, Lineage lineage) {
    Program parent = ancestor(lineage.parent()).orElse(null);
    if (!(parent instanceof IrProgram seed)) {
      return Optional.ofNullable(parent)
          .flatMap(it -> mir.edit(bytes, it.function()))
          .map(edited -> new GeneratedFunction(new MirProgram(edited), lineage.seed()));
    }
    IrGeneratorConfig config = irOfBatch.apply(0);
    return Optional.of(
        new GeneratedFunction(
            IrSeeds.edit(
                new ByteChoices(bytes, config.policy()),
                config,
                seed,
                () -> donor(lineage.sibling(), seed),
                () -> donor(lineage.stranger(), seed)),
            lineage.seed()));
  }

  private IrProgram donor(String file, IrProgram otherwise) {
    return ancestor(file).orElse(null) instanceof IrProgram donor ? donor : otherwise;
  }

  private synchronized Optional<Program> ancestor(String file) {
    if (ancestors.size() > MOST_ANCESTORS) {
      ancestors.clear();
    }
    return ancestors.computeIfAbsent(
        file, name -> CorpusFolder.read(Path.of(name)).map(Case::program));
  }

  /** Whether {@code opt} should see the function first. A seed is tested as it is written. */
  public boolean isOptimizedFirst(DrawnFunction drawn) {
    return drawn.generated().ir() != null
        && drawn.generated().seed() == null
        && drawn.lineage() == null
        && new IrGenerator(irOfBatch.apply(InputLayout.batchOf(drawn.bytes())))
            .isOptimizedFirst(drawn.bytes());
  }
}
