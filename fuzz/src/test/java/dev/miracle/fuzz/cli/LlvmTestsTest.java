package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built-in selector on LLVM's own tests, as they stand. */
class LlvmTestsTest {
  private static final String FOLDER = "CodeGen/AArch64/GlobalISel/";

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

  @ParameterizedTest
  @CsvSource({
    "AArch64, integer, 0.98, 0.9",
    "AArch64, float, 0.97, 0.85",
    "AArch64, vector, 0.97, 0.85",
    "ARM, integer, 1, 0.9",
    "ARM, float, 0.97, 0.85"
  })
  void runnableFunctionsCompileAndPass(String target, String kind, double compiling, double passing)
      throws IOException {
    Map<String, Set<String>> listed = listed(target, kind);
    int total = listed.values().stream().mapToInt(Set::size).sum();
    List<Case> cases = new ArrayList<>();
    listed.forEach(
        (file, names) -> {
          for (CaseEntry entry : CaseFile.read(Tools.llvmTests().resolve(file), null).entries()) {
            if (names.contains(entry.name()) && entry instanceof CaseEntry.Ready ready) {
              cases.add(ready.completed());
            }
          }
        });
    BuiltInBackend backend = new BuiltInBackend(List.of());
    assertThat(cases)
        .isNotEmpty()
        .map(each -> backend.compileInline(each.target(), each.function()))
        .filteredOn(Compilation.Code.class::isInstance)
        .hasSizeGreaterThanOrEqualTo((int) Math.ceil(compiling * total));
    try (Oracle oracle = new Oracle(backend)) {
      assertThat(oracle.judge(cases))
          .noneMatch(verdict -> verdict.kind().isFailure())
          .filteredOn(Verdict.Pass.class::isInstance)
          .hasSizeGreaterThanOrEqualTo((int) Math.ceil(passing * total));
    }
  }

  /** The names of the functions, by file. */
  private static Map<String, Set<String>> listed(String target, String kind) throws IOException {
    Path list = Tools.llvmTests().resolve("runnable.tsv");
    assumeTrue(Files.exists(list), "there is no list of runnable functions");
    return Files.readAllLines(list).stream()
        .map(row -> row.split("\t"))
        .filter(row -> row[0].startsWith("CodeGen/" + target + "/") && row[2].equals(kind))
        .collect(
            Collectors.groupingBy(
                row -> row[0],
                TreeMap::new,
                Collectors.mapping(row -> row[1], Collectors.toSet())));
  }
}
