package dev.miracle.fuzz.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.selector.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BuildHistoryTest {
  /** LLVM 22 dies on this case in about a third of its runs. */
  @Test
  void aCrashThatDependsOnAddressesIsNoRegression() {
    String llc = Tools.require("llc-22");
    Backend backend = LlcBackend.open(LlcOptions.of(llc).withBaselines(List.of(llc)));
    Case subject =
        FindingFolder.onlyCase(
            Path.of("src/test/resources/dev/miracle/fuzz/cause/crashes-by-address.mir"));
    try (Oracle oracle = new Oracle(backend)) {
      Oracle reloaded = oracle.with(backend.withoutBaselines().crossCheckBackends().reloaded());
      Failure crash =
          Stream.generate(() -> Failure.judged(reloaded, subject))
              .limit(100)
              .flatMap(Optional::stream)
              .findFirst()
              .orElseThrow();

      assertThat(BuildHistory.of(oracle, crash).orElseThrow().isRegression()).isFalse();
    }
  }
}
