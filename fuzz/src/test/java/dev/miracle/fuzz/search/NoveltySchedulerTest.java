package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.InstructionFeatures;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class NoveltySchedulerTest {
  static final List<Target> ONE_OF_EACH_VECTOR_UNIT =
      List.of(Target.AARCH64, Target.THUMB2, Target.MVE);

  private static final int FUNCTIONS = 1000;
  private static final Verdict PASS = new Verdict.Pass(1, 1, 1);
  private static final MachineFunction SUM = Bugs.computing("%r:_(s32) = G_ADD %a, %b").function();
  private static final MachineFunction PRODUCT =
      Bugs.computing("%r:_(s32) = G_MUL %a, %b").function();

  private final Novelty novelty = Novelty.inBothLanguages();

  private static FunctionSource sourceOf(SourceLanguage language) {
    return new FunctionSource(
        new ProgramGenerator(
            new Sources(Set.of(language), List.of(), List.of()),
            GeneratorConfig.of(Target.AARCH64.machine()),
            null,
            SeedFunctions.NONE,
            batch -> IrGeneratorConfig.of(Target.AARCH64)),
        new FunctionFilter(SupportedOperations.EVERYTHING, new FrequentBugFilter()),
        skip -> {},
        0);
  }

  private static int facetsReached(SourceLanguage language, boolean remembers) {
    FunctionSource source = sourceOf(language);
    Novelty seen = Novelty.inBothLanguages();
    NoveltyScheduler explorer = new NoveltyScheduler(language, seen, 1);
    BitSet facets = new BitSet();
    Stream.generate(() -> explorer.next(source))
        .flatMap(Optional::stream)
        .limit(FUNCTIONS)
        .map(DrawnFunction::generated)
        .forEach(
            each -> {
              facets.or(each.features());
              if (remembers) {
                seen.see(each);
              }
            });
    return facets.cardinality();
  }

  @ParameterizedTest
  @EnumSource(SourceLanguage.class)
  void rememberingWhatWasCompiledReachesMoreFacets(SourceLanguage language) {
    assertThat(facetsReached(language, true)).isGreaterThan(facetsReached(language, false));
  }

  @Test
  void aSightingMakesAFunctionLessNovelAndACrashFarLess() {
    double fresh = novelty.of(new GeneratedFunction(SUM));
    novelty.see(new GeneratedFunction(SUM));
    novelty.learn(new GeneratedFunction(PRODUCT), new Verdict.Crash("legalizer", "signal 11", ""));
    assertThat(novelty.of(new GeneratedFunction(SUM))).isLessThan(fresh);
    assertThat(novelty.of(new GeneratedFunction(PRODUCT)))
        .isLessThan(novelty.of(new GeneratedFunction(SUM)) / 10);
  }

  @Test
  void facetsTellOperandsApartButNotNames() {
    MachineFunction swapped = Bugs.computing("%r:_(s32) = G_ADD %b, %a").function();
    MachineFunction doubled = Bugs.computing("%r:_(s32) = G_ADD %a, %a").function();
    assertThat(InstructionFeatures.of(swapped)).isEqualTo(InstructionFeatures.of(SUM));
    assertThat(InstructionFeatures.of(doubled)).isNotEqualTo(InstructionFeatures.of(SUM));
    assertThat(InstructionFeatures.of(Bugs.shift(5).function()))
        .isEqualTo(InstructionFeatures.of(Bugs.shift(7).function()));
    assertThat(InstructionFeatures.of(Bugs.shift(5).function()))
        .isNotEqualTo(InstructionFeatures.of(Bugs.shift(0).function()));
  }

  /** Only llc is sent them, so nothing else holds the interpreter to a second opinion there. */
  @ParameterizedTest
  @FieldSource("ONE_OF_EACH_VECTOR_UNIT")
  void exoticFunctionsAreValidAndPassOnTheBuiltInSelector(Target target) {
    Generator generator = new Generator(GeneratorConfig.of(target.machine()));
    List<Case> cases =
        LongStream.range(0, 500)
            .mapToObj(seed -> InputLayout.aimed(Generator.randomBytes(seed), InputLayout.EXOTIC))
            .map(bytes -> new Case(target, generator.generate(bytes)))
            .toList();
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      List<Verdict> verdicts = oracle.judge(cases);
      assertThat(verdicts)
          .allMatch(it -> it instanceof Verdict.Pass || it instanceof Verdict.Inconclusive);
      assertThat(verdicts).filteredOn(Verdict.Pass.class::isInstance).hasSizeGreaterThan(475);
    }
  }
}
