package dev.miracle.oracle.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a real front end and LLVM's translator make of ordinary C goes through unedited. */
class CompiledCTest {
  private static final int FUNCTIONS = 26;

  @Test
  void everyFunctionPassesWithTheBuiltInSelector() throws IOException {
    String ir =
        Tools.output(
            source(),
            "clang-22",
            "--target=aarch64-linux-gnu",
            "-O2",
            "-S",
            "-emit-llvm",
            "-o-",
            "-xc",
            "-");
    String mir = Tools.output(ir, "llc-22", "-global-isel", "-stop-after=irtranslator");
    CaseFile file = CaseFile.parse("functions.mir", mir, null);
    List<Case> cases = file.cases();
    assertThat(cases).hasSize(FUNCTIONS);
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      List<Verdict> verdicts = oracle.judge(cases);
      for (int i = 0; i < FUNCTIONS; i++) {
        assertThat(verdicts.get(i).kind())
            .as("%s: %s", file.entries().get(i).name(), verdicts.get(i).detail())
            .isEqualTo(Verdict.Kind.PASS);
      }
    }
  }

  private static String source() throws IOException {
    try (InputStream stream = CompiledCTest.class.getResourceAsStream("functions.c")) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }
}
