package dev.miracle.oracle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SemanticsTest {
  private static final String PROLOGUE =
      """
      %a:_(s32) = COPY $w0; %b:_(s32) = COPY $w1; %p:_(p0) = COPY $x2; %u:_(s32) = G_IMPLICIT_DEF
      %s:_(p0) = G_FRAME_INDEX %stack.0; %n:_(s64) = G_SEXT %b; %poison:_(s32) = G_SHL %a, %u
      %v:_(<2 x s32>) = G_BUILD_VECTOR %a, %b
      """;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "semantics.csv", delimiter = '|')
  void lastInstructionGives(String rule, String input, String body, String expected) {
    Trace trace =
        Interpreter.of(Snippets.function(PROLOGUE + body + "; RET_ReallyLR"))
            .trace(Snippets.input(input));
    List<Trace.Step> steps = trace.steps();

    String actual =
        trace.outcome() instanceof Outcome.Returned
            ? steps.get(steps.size() - 2).results().get(0).toString()
            : trace.outcome().getClass().getSimpleName();

    assertThat(actual).isEqualTo(expected);
  }

  @Test
  void reportsStoredWordsAndForgetsThemBetweenRuns() {
    Interpreter interpreter =
        Interpreter.of(
            Snippets.function(
                "%p:_(p0) = COPY $x0; %c:_(s1) = G_CONSTANT i1 1; G_STORE %c, %p :: (store (s1));"
                    + "RET_ReallyLR"));
    interpreter.run(Snippets.input("x0=mem"));

    assertThat(interpreter.run(Snippets.input("x0=mem+9 mem+8=1122334455667788")))
        .isEqualTo(
            new Outcome.Returned(
                List.of(),
                List.of(new Outcome.WrittenWord(8, 0x8877665544330111L, ~0xfe00L, 0xff00))));
  }

  @Test
  void namesAnOpcodeThatItCannotRun() {
    assertThatThrownBy(() -> Interpreter.of(Snippets.function("%t:_(s64) = G_READCYCLECOUNTER")))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("G_READCYCLECOUNTER");
  }
}
