package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.run.RecentQemu;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.testing.MveAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MveAccessesTest {
  @TempDir Path folder;

  /**
   * Bytes and halfwords are the same to a little-endian register, so only this byte order shows it.
   */
  @Test
  void aMaskedAccessWithTheWrongElementSizeIsCaughtWhenBigEndian() throws IOException {
    RecentQemu.require();
    Path rules =
        Files.writeString(
            folder.resolve("planted.rules"),
            """
            (rule masked-store-indexed (for vector-indexing)
              (G_INDEXED_MASKED_STORE x:v8s16 base (elements offset 1) is-pre m (mem 128))
              => (MVE_VSTRBU8_{mode} x base offset then m))
            """);
    MveAccess.Shape halves = new MveAccess.Shape(false, 8, "i16", "");
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of(rules)))) {
      for (MveAccess.Mode mode : List.of(MveAccess.Mode.PRE, MveAccess.Mode.POST)) {
        MveAccess access = new MveAccess(halves, true, mode, 2, 4);
        assertThat(oracle.judge(new Case(Target.MVE, access.function(Arm.MVE, "f"))).kind())
            .isEqualTo(Verdict.Kind.PASS);
        assertThat(oracle.judge(new Case(Target.MVE_BE, access.function(Arm.MVE_BE, "f"))).kind())
            .isEqualTo(Verdict.Kind.MISCOMPILE);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mve", "mve-be"})
  void everyTypeModeAlignmentAndBoundaryOffsetRunsRight(String id) {
    Target target = Target.named(id).orElseThrow();
    if (target.machine().isBigEndian()) {
      RecentQemu.require();
    }
    List<MveAccess> matrix = MveAccess.matrix();
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      List<Verdict> verdicts =
          oracle.judge(
              matrix.stream()
                  .map(access -> new Case(target, access.function((Arm) target.machine(), "f")))
                  .toList());
      for (int i = 0; i < matrix.size(); i++) {
        assertThat(verdicts.get(i).kind())
            .as("%s: %s", matrix.get(i), verdicts.get(i).detail())
            .isEqualTo(Verdict.Kind.PASS);
      }
    }
  }
}
