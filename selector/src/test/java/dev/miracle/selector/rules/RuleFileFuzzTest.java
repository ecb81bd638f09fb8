package dev.miracle.selector.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.aarch64.select.AArch64Vocabulary;
import dev.miracle.selector.mir.InputException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class RuleFileFuzzTest {
  private static final String PRELUDE =
      """
      (table gpr (ty R zr) (s32 W $wzr) (s64 X $xzr))
      (define (ones n) (- (<< 1 n) 1))
      (fragment (inverted x) ((G_XOR x (const -1))))
      (fragment (shifted reg shift) ((G_SHL:t reg (const shift)) (when (< shift (bits t)))))
      (pseudo COMPARE =p00)
      """;

  /** Each paragraph of the built-in rules. */
  static Stream<byte[]> seeds() {
    return new AArch64Target()
        .ruleFiles().stream()
            .flatMap(file -> Stream.of(file.text().split("\n\n")))
            .map(paragraph -> paragraph.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void anyTextLoadsOrGetsACleanError(byte[] text) {
    try {
      RuleSet.load(
              AArch64Vocabulary.create(),
              List.of(new RuleFile("prelude.rules", PRELUDE)),
              List.of(new RuleFile("fuzzed.rules", new String(text, UTF_8))))
          .describeTables();
    } catch (InputException e) {
      assertThat(e.getMessage()).matches("(?s)\\w+\\.rules:\\d+:\\d+: .+");
    }
  }
}
