package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.fuzz.bench.Samples;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The built-in selector on LLVM's own tests, as they stand. */
class LlvmTestsTest {
  private static final String FOLDER = "CodeGen/AArch64/GlobalISel/";
  private static final Platform PLATFORM = Platform.AARCH64;

  private static List<String> verdicts(String file, String functions) throws IOException {
    Miracle run = Miracle.run("replay", "--json", Tools.llvmTests().resolve(FOLDER + file));
    return ReplayCommandTest.objects(run.exits(0)).stream()
        .filter(result -> result.get("function").asText().matches(functions))
        .map(result -> result.get("verdict").asText())
        .toList();
  }

  @Test
  void integerStoresPass() throws IOException {
    assertThat(verdicts("select-store.mir", "store_(s\\d+_gpr|zero_.*|gep_.*_gpr)|truncstores"))
        .hasSizeGreaterThan(10)
        .containsOnly("pass");
  }

  @Test
  void constantShiftsPassUnlessTheyArePoison() throws IOException {
    List<String> verdicts = verdicts("select-scalar-shift-imm.mir", ".*");
    assertThat(verdicts).containsOnly("pass", "inconclusive");
    assertThat(verdicts).filteredOn("inconclusive"::equals).hasSize(2);
  }

  @Test
  void everyFileVerifies() {
    Miracle.run("verify", Tools.llvmTests().resolve(FOLDER)).exits(0);
  }

  @Test
  void runnableIntegerFunctionsCompileAndPass() throws IOException {
    Path list = Tools.llvmTests().resolve("runnable.tsv");
    assumeTrue(Files.exists(list), "there is no list of runnable functions");
    long listed =
        Files.readAllLines(list).stream()
            .filter(row -> row.startsWith(FOLDER) && row.contains("\tinteger\t"))
            .count();
    List<Case> all = Samples.read(List.of(list), PLATFORM);
    List<Case> cases = all.stream().filter(LlvmTestsTest::isInScope).toList();
    long inScope = listed - (all.size() - cases.size());
    BuiltInBackend backend = new BuiltInBackend(Selector.of(PLATFORM.machine(), List.of()));
    assertThat(backend.compile(PLATFORM, cases.stream().map(Case::function).toList()))
        .filteredOn(Compilation.Code.class::isInstance)
        .size()
        .isGreaterThanOrEqualTo((int) Math.ceil(0.98 * inScope));
    try (Oracle oracle = new Oracle(backend)) {
      List<Verdict> verdicts = oracle.judge(cases);
      assertThat(verdicts).filteredOn(verdict -> verdict.kind().isFailure()).isEmpty();
      assertThat(verdicts.stream().filter(Verdict.Pass.class::isInstance).count())
          .isGreaterThanOrEqualTo((long) Math.ceil(0.9 * inScope));
    }
  }

  /** Atomics, block moves, dynamic stack allocation and reductions are not built. */
  private static boolean isInScope(Case subject) {
    return !Pattern.compile("G_(ATOMIC|MEM|BZERO|DYN_STACK|STACK|VECREDUCE)")
        .matcher(MirPrinter.print(subject.function()))
        .find();
  }
}
