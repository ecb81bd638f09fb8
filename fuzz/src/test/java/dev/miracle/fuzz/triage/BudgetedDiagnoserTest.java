package dev.miracle.fuzz.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetedDiagnoserTest {
  @Test
  void aBatchThatIsOnlySlowIsNoHangThoughShrinkingIsCutShort(@TempDir Path folder)
      throws IOException {
    Path slow = folder.resolve("llc");
    Files.writeString(
        slow,
        """
        #!/bin/sh
        [ "$1" = --version ] && exec %1$s --version
        cat > "$0.in"
        grep -q G_UMAX "$0.in" && grep -q G_LSHR "$0.in" && timeout 3 sh -c 'while :; do :; done'
        exec %1$s "$@" < "$0.in"
        """
            .formatted(Tools.require("llc-22")));
    assertThat(slow.toFile().setExecutable(true)).isTrue();
    Failure seen = Failure.of(Bugs.maximum(), new Verdict.Hang("Legalizer", "no end within 1 s"));
    Neighbours batch = new Neighbours(List.of(Bugs.shift(3).program()), List.of());

    try (Oracle oracle = new Oracle(LlcBackend.open(LlcOptions.of(slow.toString())))) {
      assertThat(
              new BudgetedDiagnoser(oracle, any -> true)
                  .examine(seen, null, () -> batch, () -> true))
          .isEmpty();
    }
  }
}
