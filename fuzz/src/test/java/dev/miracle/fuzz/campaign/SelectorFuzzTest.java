package dev.miracle.fuzz.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds as tests, and fuzzes from them under {@code JAZZER_FUZZ=1}. */
class SelectorFuzzTest {
  private static final Target PLATFORM = Target.AARCH64;
  private static final Generator GENERATOR = new Generator(GeneratorConfig.of(PLATFORM.machine()));
  private static final Oracle ORACLE =
      new Oracle(new BuiltInBackend(Selector.of(PLATFORM.machine(), List.of())));

  static Stream<byte[]> seeds() {
    return LongStream.range(0, 20).mapToObj(Generator::randomBytes);
  }

  @AfterAll
  static void endQemu() {
    ORACLE.close();
  }

  @MethodSource("seeds")
  @FuzzTest
  void theBuiltInSelectorRefinesTheInterpreter(byte[] bytes) {
    Case subject = new Case(PLATFORM, GENERATOR.generate(bytes == null ? new byte[0] : bytes));
    Verdict verdict = ORACLE.judge(subject);
    assertThat(verdict.kind())
        .as(() -> verdict.detail() + "\n" + CaseWriter.write(subject))
        .isIn(Verdict.Kind.PASS, Verdict.Kind.INCONCLUSIVE);
  }
}
