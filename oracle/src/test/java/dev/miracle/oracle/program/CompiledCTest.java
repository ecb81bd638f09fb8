package dev.miracle.oracle.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a real front end and LLVM's translator make of ordinary C goes through unedited. */
class CompiledCTest {
  private static final int FUNCTIONS = 26;

  @ParameterizedTest
  @CsvSource({"-O0", "-O2"})
  void everyFunctionPassesWithTheBuiltInSelector(String level) throws IOException {
    assertAllPass(level, new BuiltInBackend(List.of()), Set.of());
  }

  @ParameterizedTest
  @CsvSource({"llc-14, DAG, 2", "llc-22, DAG, 2", "llc-22, FAST, 0"})
  void everyFunctionPassesAsLiftedIr(String llc, LlcOptions.Isel isel, int level)
      throws IOException {
    LlcOptions options = LlcOptions.of(Tools.require(llc)).withIsel(isel).withOpt(level);
    // These return a structure through X8, which IR reaches only in a function without results.
    assertAllPass("-O2", LlcBackend.open(options), Set.of("reversed", "span_width"));
  }

  private static void assertAllPass(String level, Backend backend, Set<String> unsupported)
      throws IOException {
    String ir =
        Tools.output(
            source(),
            "clang-22",
            "--target=aarch64-linux-gnu",
            level,
            "-S",
            "-emit-llvm",
            "-o-",
            "-xc",
            "-");
    String mir = Tools.output(ir, "llc-22", "-global-isel", "-stop-after=irtranslator");
    CaseFile file = CaseFile.parse("functions.mir", mir, null);
    List<Case> cases = file.cases();
    assertThat(cases).hasSize(FUNCTIONS);
    try (Oracle oracle = new Oracle(backend)) {
      List<Verdict> verdicts = oracle.judge(cases);
      for (int i = 0; i < FUNCTIONS; i++) {
        String name = file.entries().get(i).name();
        assertThat(verdicts.get(i).kind())
            .as("%s: %s", name, verdicts.get(i).detail())
            .isEqualTo(unsupported.contains(name) ? Verdict.Kind.UNSUPPORTED : Verdict.Kind.PASS);
      }
    }
  }

  private static String source() throws IOException {
    try (InputStream stream = CompiledCTest.class.getResourceAsStream("functions.c")) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }
}
