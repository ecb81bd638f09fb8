package dev.miracle.oracle.program.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputLineTest {
  private static StatedInput parse(String text) {
    return InputLine.parse(text, AArch64.MACHINE, "f.mir", 2, 10);
  }

  @Test
  void readsAndPrintsEveryKindOfValue() {
    StatedInput stated = parse("w0=-2  x1=mem-0x10 q2=0x10000000000000002 mem+3=0aFF->w0=96");

    assertThat(InputLine.print(stated))
        .isEqualTo("w0=0xfffffffe x1=mem-16 q2=0x10000000000000002 mem+3=0aff -> w0=0x60");
    assertThat(stated.input().unitWord(0, 0))
        .isEqualTo(Input.filler(0, 0) >>> 32 << 32 | -2L >>> 32 & ~1);
    assertThat(stated.input().memory()[3]).isEqualTo((byte) 10);
  }

  @ParameterizedTest
  @CsvSource({
    "w0=1 r1=2, 15, neither mem nor a register",
    "w0=0x100000000, 13, does not fit",
    "w0=1 x0=1, 15, already stated",
    "mem=123, 14, two hex digits",
    "mem+1024=00, 10, outside mem",
    "w0=1 ->, 15, expected a result",
    "w0 = 1, 10, expected PLACE=VALUE"
  })
  void namesColumnAndCause(String text, int column, String cause) {
    assertThatThrownBy(() -> parse(text))
        .hasMessageStartingWith("f.mir:2:" + column + ": ")
        .hasMessageContaining(cause);
  }

  @FuzzTest(maxDuration = "10m")
  void anyTextIsRefusedCleanlyOrPrintsStably(FuzzedDataProvider data) {
    String printed;
    try {
      printed = InputLine.print(parse(data.consumeRemainingAsString()));
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageStartingWith("f.mir:2:");
      return;
    }
    assertThat(InputLine.print(parse(printed))).isEqualTo(printed);
  }
}
