package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class RareRuleSchedulerTest {
  static final List<Target> ONE_OF_EACH_VECTOR_UNIT =
      List.of(Target.AARCH64, Target.THUMB2, Target.MVE);

  private static final int FUNCTIONS = 600;

  /** What a run covered, and a hash of its functions. */
  private record Run(double share, int digest) {}

  private static Run run(Target target, boolean directed, int functions) {
    Selector selector = Selector.of(target.machine(), List.of());
    RuleCoverage coverage = new RuleCoverage(selector.rules());
    BuiltInBackend backend = new BuiltInBackend(selector.withListener(coverage));
    Generator generator =
        new Generator(
            GeneratorConfig.of(target.machine()),
            directed ? selector.rules() : null,
            SeedFunctions.NONE);
    RareRuleScheduler rareRules = new RareRuleScheduler(generator, 1);
    int digest = 0;
    for (int i = 0; i < functions; i++) {
      byte[] bytes = rareRules.next();
      MachineFunction function = generator.generate(bytes);
      assertThat(Verifier.verify(function)).as(() -> MirPrinter.print(function)).isEmpty();
      assertThat(function.instructionCount()).isGreaterThanOrEqualTo(Generator.LEAST_INSTRUCTIONS);
      digest = 31 * digest + Long.hashCode(FunctionFeatures.fingerprint(function));
      coverage.startFunction();
      backend.compileInline(target, function);
      rareRules.learn(bytes, coverage);
    }
    int rules = selector.rules().rules().size();
    long covered = IntStream.range(0, rules).filter(id -> coverage.hits(id) > 0).count();
    return new Run((double) covered / rules, digest);
  }

  @ParameterizedTest
  @FieldSource("ONE_OF_EACH_VECTOR_UNIT")
  void aimingFiresMoreRulesThanChance(Target target) {
    assertThat(run(target, true, FUNCTIONS).share())
        .isGreaterThan(run(target, false, FUNCTIONS).share());
  }

  @Test
  void theSameSeedGivesTheSameRun() {
    assertThat(run(Target.AARCH64, true, 200)).isEqualTo(run(Target.AARCH64, true, 200));
  }
}
