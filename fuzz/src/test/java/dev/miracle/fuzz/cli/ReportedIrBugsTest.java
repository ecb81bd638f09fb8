package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** IR and C whose true verdicts on released versions of LLVM are known. None states an input. */
class ReportedIrBugsTest {
  private static final Path BUGS = Path.of("src/test/resources/ir-bugs");
  private static final Path OTHERS = Path.of("src/test/resources/ir-verdicts");
  private static final String FAILURE = ".*: (miscompile|crash|hang): .*";

  /** The cases of one release, selector and level share a replay. */
  @TestFactory
  Stream<DynamicTest> eachBugShowsOnTheReleasesThatHaveIt() throws IOException {
    Map<String, Map<Path, Boolean>> isWrong = new TreeMap<>();
    List<String> rows = Files.readAllLines(BUGS.resolve("verdicts.tsv"));
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      for (String release : List.of("14", "19", "22")) {
        if (cells[3].contains(release) || cells[4].contains(release)) {
          isWrong
              .computeIfAbsent(
                  "--llc llc-%s --isel %s --opt %s".formatted(release, cells[1], cells[2]),
                  unused -> new TreeMap<>())
              .put(BUGS.resolve(cells[0]), cells[3].contains(release));
        }
      }
    }
    return DynamicTest.stream(
        isWrong.keySet().stream(), options -> options, it -> check(it, isWrong.get(it)));
  }

  private static void check(String options, Map<Path, Boolean> isWrong) {
    List<Object> words = new ArrayList<>(List.of(("replay " + options).split(" ", -1)));
    Tools.require(words.get(2).toString());
    words.addAll(isWrong.keySet());

    String out = Miracle.run(words.toArray()).out();

    assertThat(out).contains(" 0 unsupported", " 0 invalid");
    isWrong.forEach(
        (file, wrong) -> {
          List<String> lines = out.lines().filter(line -> line.startsWith(file + ":")).toList();
          assertThat(lines).isNotEmpty();
          assertThat(lines.stream().anyMatch(line -> line.matches(FAILURE)))
              .as("%s", lines)
              .isEqualTo(wrong);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "armv7eb.ll, --isel=dag, pass",
    "call-on-armv4t.ll, --isel=dag, pass pass pass",
    "count-bits.ll, --features=+cssc, pass",
    "fused-or-not.ll, --isel=dag, pass pass",
    "swifterror.ll, --isel=dag, pass pass",
    "swifterror.ll, --isel=global, pass pass",
    "copy-with-narrow-length.ll, --isel=dag, miscompile",
    "negated-fma.c, --isel=dag, miscompile",
    "store-24-bits.c, --isel=dag, pass",
    "store-24-bits.c, --isel=global, miscompile"
  })
  void aFileGetsItsTrueVerdicts(String file, String option, String verdicts) {
    Tools.require("llc-22");
    Tools.require("clang-22");

    String out = Miracle.run("replay", OTHERS.resolve(file), "--llc", "llc-22", option).out();

    assertThat(
            out.lines()
                .filter(line -> line.contains(file))
                .map(line -> line.split(": ", -1)[2])
                .collect(Collectors.joining(" ")))
        .as(out)
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"aarch64", "aarch64-be", "arm", "arm-be", "thumb1", "thumb2", "mve", "mve-be"})
  void everydayCPassesOnEachTarget(String target) {
    Tools.require("llc-22");
    Tools.require("clang-22");
    Path file = OTHERS.resolve("everyday.c");

    Miracle.run("replay", file, "--llc", "llc-22", "--target", target, "--inputs", 32, "--strict")
        .exits(0);
  }
}
