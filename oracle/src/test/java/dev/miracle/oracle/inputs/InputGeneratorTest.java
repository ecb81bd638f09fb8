package dev.miracle.oracle.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Snippets;
import dev.miracle.oracle.program.input.InputLine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputGeneratorTest {
  private static Interpreter interpreter(String body) {
    return Interpreter.of(
        Snippets.function(
            "%a:_(s64) = COPY $x0; %b:_(s64) = COPY $x1; %p:_(p0) = COPY $x2;"
                + body
                + "; $x0 = COPY %r; RET_ReallyLR implicit $x0"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r:_(s64) = G_SHL %a, %b",
        "%z:_(s64) = G_ASSERT_ZEXT %b, 3; %r:_(s64) = G_UDIV %a, %z",
        "%q:_(p0) = G_LOAD %p :: (load (p0)); %r:_(s64) = G_LOAD %q :: (load (s64))",
        "%k:_(s64) = G_CONSTANT i64 3; %o:_(s64) = G_SHL %a, %k; %q:_(p0) = G_PTR_ADD %p, %o;"
            + "%r:_(s64) = G_LOAD %q :: (load (s64))"
      })
  void mostInputsAreDefinedAndReplayFromTheirText(String body) {
    Interpreter interpreter = interpreter(body);
    List<InterpretedInput> trials = InputGenerator.trials(interpreter);

    assertThat(trials)
        .isEqualTo(InputGenerator.trials(interpreter(body)))
        .allMatch(
            t -> interpreter.run(Snippets.input(InputLine.print(t.input()))).equals(t.outcome()))
        .filteredOn(t -> t.outcome() instanceof Outcome.Returned ended && ended.isFullyDefined())
        .hasSizeGreaterThanOrEqualTo(14);
  }

  @Test
  void flipsACompareThatChanceWouldNot() {
    String body =
        "%k:_(s64) = G_CONSTANT i64 987654321; %x:_(s64) = G_XOR %a, %k; %y:_(s64) = G_ADD %x, %k;"
            + "%c:_(s1) = G_ICMP intpred(eq), %y, %b; %r:_(s64) = G_ZEXT %c";

    assertThat(InputGenerator.trials(interpreter(body)))
        .map(trial -> ((Outcome.Returned) trial.outcome()).registers().get(0).low())
        .contains(0L, 1L);
  }
}
