package dev.miracle.fuzz.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DirectorTest {
  private static final int FUNCTIONS = 1500;

  /** What a run covered, and a hash of its functions. */
  private record Run(double share, int digest) {}

  private static Run run(Platform platform, boolean directed, int functions) {
    Selector selector = Selector.of(platform.machine(), List.of());
    RuleCoverage coverage = new RuleCoverage(selector.rules());
    BuiltInBackend backend = new BuiltInBackend(selector.withListener(coverage));
    Generator generator =
        new Generator(
            GeneratorConfig.of(platform.machine()), directed ? selector.rules() : null, Seeds.NONE);
    Director director = new Director(generator, 1);
    int digest = 0;
    for (int i = 0; i < functions; i++) {
      byte[] bytes = director.next();
      MachineFunction function = generator.generate(bytes);
      assertThat(Verifier.verify(function)).as(() -> MirPrinter.print(function)).isEmpty();
      assertThat(function.instructionCount()).isGreaterThanOrEqualTo(Generator.LEAST_INSTRUCTIONS);
      digest = 31 * digest + Long.hashCode(Features.fingerprint(function));
      coverage.startFunction();
      backend.compileInline(platform, function);
      director.learn(bytes, coverage);
    }
    int rules = selector.rules().rules().size();
    long covered = IntStream.range(0, rules).filter(id -> coverage.hits(id) > 0).count();
    return new Run((double) covered / rules, digest);
  }

  @ParameterizedTest
  @EnumSource(names = {"AARCH64", "THUMB2", "MVE"})
  void aFewFunctionsFireNearlyEveryRule(Platform platform) {
    assertThat(run(platform, true, FUNCTIONS).share()).isGreaterThan(0.9);
  }

  @Test
  void chanceAloneFiresFewer() {
    assertThat(run(Platform.AARCH64, false, FUNCTIONS).share()).isLessThan(0.9);
  }

  @Test
  void theSameSeedGivesTheSameRun() {
    assertThat(run(Platform.AARCH64, true, 200)).isEqualTo(run(Platform.AARCH64, true, 200));
  }
}
