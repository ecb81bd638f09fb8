package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class MveCommandsTest {
  private static final Path CASES = Path.of("../corpus/mve");
  private static final Path PLANTED = Path.of("src/test/resources/planted/mve");

  @TempDir Path folder;

  /** The first bug and the last lie in one instruction, where either hides the other. */
  @ParameterizedTest
  @CsvSource({"changed-element-size, wrong-offset-scale", "pre-for-post, dropped-pass-through"})
  void fuzzFindsEachPlantedBug(String one, String other) throws IOException {
    List<String> bugs =
        Stream.of(one, other).map(bug -> "--rules=" + PLANTED.resolve(bug + ".rules")).toList();
    Stream<String> campaign =
        Stream.of(
            "fuzz",
            "--target=mve",
            "--only=vector",
            "--seed=1",
            "--jobs=1",
            "--functions=750",
            "--out=" + folder);
    Miracle.run(Stream.concat(campaign, bugs.stream()).toArray()).exits(1);

    List<Path> found;
    try (Stream<Path> files = Files.walk(folder)) {
      found = files.filter(file -> file.endsWith("case.mir")).toList();
    }
    replay("--strict", found).exits(0);
    for (String bug : bugs) {
      assertThat(replay(bug, found).exits(1).out()).as(bug).contains(": miscompile");
    }
  }

  private static Miracle replay(String option, List<Path> cases) {
    return Miracle.run(Stream.concat(Stream.of("replay", option), cases.stream()).toArray());
  }

  @Test
  void anInactiveLaneBeyondMemoryFaultsIfItIsTouched() {
    Path cases = CASES.resolve("inactive-lanes.mir");
    Path rules = PLANTED.resolve("touches-inactive-lanes.rules");
    Miracle.run("replay", "--strict", cases).exits(0);
    assertThat(Miracle.run("replay", "--json", cases, "--rules", rules).exits(1).out().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("miscompile") && line.contains("fault"));
  }

  @Test
  void bigEndianCodeIsEncodedAndRun() {
    Path cases = CASES.resolve("masked-accesses.mir");
    Path object = folder.resolve("be.o");
    Miracle.run("select", "--target=mve-be", "--emit=obj", "-o", object, cases).exits(0);
    assertThat(Tools.output("", "llvm-objdump-22", "-d", "--mattr=+mve.fp", object.toString()))
        .contains("elf32-bigarm", "vldrwt.u32", "vstrbt.16")
        .doesNotContain("unknown");

    Path unstated = CASES.resolve("predicates.mir");
    Optional<String> obstacle = InstalledGuests.obstacle(Target.MVE_BE);
    assertThat(
            Miracle.run("replay", "--target=mve-be", "--json", unstated)
                .exits(obstacle.isEmpty() ? 0 : 3)
                .out()
                .lines())
        .isNotEmpty()
        .allMatch(line -> line.contains(obstacle.orElse("\"pass\"")));
  }
}
