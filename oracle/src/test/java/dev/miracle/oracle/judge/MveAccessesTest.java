package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.testing.MveAccess;
import java.util.List;
import org.junit.jupiter.api.Test;

class MveAccessesTest {
  @Test
  void everyTypeModeAlignmentAndBoundaryOffsetRunsRight() {
    List<MveAccess> matrix = MveAccess.matrix();
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      List<Verdict> verdicts =
          oracle.judge(
              matrix.stream()
                  .map(access -> new Case(Target.MVE, access.function(Arm.MVE, "f")))
                  .toList());
      for (int i = 0; i < matrix.size(); i++) {
        assertThat(verdicts.get(i).kind())
            .as("%s: %s", matrix.get(i), verdicts.get(i).detail())
            .isEqualTo(Verdict.Kind.PASS);
      }
    }
  }
}
