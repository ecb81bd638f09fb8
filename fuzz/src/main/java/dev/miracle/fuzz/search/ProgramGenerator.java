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
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.selector.rules.RuleSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Makes a function from any bytes: in generic MIR or in IR, new or edited from a seed. */
public final class ProgramGenerator {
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

  /** Whether {@code opt} should see the function first. A seed is tested as it is written. */
  public boolean isOptimizedFirst(DrawnFunction drawn) {
    return drawn.generated().ir() != null
        && drawn.generated().seed() == null
        && new IrGenerator(irOfBatch.apply(InputLayout.batchOf(drawn.bytes())))
            .isOptimizedFirst(drawn.bytes());
  }
}
