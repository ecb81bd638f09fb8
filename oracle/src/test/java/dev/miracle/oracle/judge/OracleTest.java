package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Mir;
import java.util.List;
import org.junit.jupiter.api.Test;

class OracleTest {
  private static Case returning(String line) {
    String body = "%a:_(s32) = COPY $w0\n" + line + "\n$w0 = COPY %r\nRET_ReallyLR implicit $w0";
    return new Case(Target.AARCH64, Mir.function(body)).withInput(Input.EMPTY);
  }

  @Test
  void aFaultOfTheInterpreterIsShownAndCostsNoOtherVerdict() {
    // Only the verifier stands between such a function and the interpreter.
    Case tripping = returning("%r:_(s32) = G_ICMP %a, %a, %a");
    Case sound = returning("%r:_(s32) = G_ADD %a, %a");

    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      assertThat(oracle.withoutVerification().judge(List.of(tripping, sound)))
          .satisfiesExactly(
              first ->
                  assertThat(first)
                      .isInstanceOfSatisfying(
                          Verdict.OwnFault.class,
                          fault -> assertThat(fault.trace()).contains(".interpreter.")),
              second -> assertThat(second.kind()).isEqualTo(Verdict.Kind.PASS));
    }
  }
}
