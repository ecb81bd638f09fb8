package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.store.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class FuzzCommandTest {
  @TempDir Path folder;

  private Summary fuzz(int exitCode, String name, Object... options) throws IOException {
    Stream<Object> fixed = Stream.of("fuzz", "--seed", 1, "--out", folder.resolve(name));
    Miracle.run(Stream.concat(fixed, Stream.of(options)).toArray()).exits(exitCode);
    return Shards.summary(folder.resolve(name));
  }

  @Test
  void aSeedRepeatsItsRun() throws IOException {
    Summary first = fuzz(0, "first", "--functions", 600);
    assertThat(first.functions()).isEqualTo(600);
    assertThat(first.verdicts().get("pass")).isGreaterThan(first.nonResults());
    assertThat(first.quality().leastInstructions())
        .isGreaterThanOrEqualTo(Generator.LEAST_INSTRUCTIONS);
    assertThat(first.quality().instructionsReachingOutput()).isBetween(0.5, 1.0);
    assertThat(first.quality().inputsFullyDefined()).isBetween(0.5, 1.0);
    assertThat(fuzz(0, "again", "--functions", 600))
        .usingRecursiveComparison()
        .ignoringFields(
            "seconds",
            "cpuSeconds",
            "parentCpuSeconds",
            "peakMemoryMib",
            "timeline",
            "setup.started",
            "run.campaign")
        .isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wrong-imms",
        "add-immediate-out-of-range",
        "zero-register-for-sp",
        "store-of-wrong-width"
      })
  void findsAPlantedBug(String bug) throws IOException {
    Path rules = Path.of("src/test/resources/planted", bug + ".rules");
    Summary summary = fuzz(1, bug, "--functions", 1000, "--rules", rules);
    assertThat(summary.findings())
        .isNotEmpty()
        .allMatch(found -> found.verdict().equals("miscompile"));
    Path minimal = folder.resolve(bug).resolve(summary.findings().get(0).casePath());
    Miracle.run("replay", minimal, "--rules", rules).exits(1);
    Miracle.run("replay", minimal).exits(0);
  }

  @ParameterizedTest
  @CsvSource({
    "--time=soon,soon",
    "--functions=0,at least 1",
    "--jobs=0,--jobs",
    "--shard=3/2,I/N",
    "--only=text,integer"
  })
  void refusesABadOption(String option, String complaint) {
    assertThat(Miracle.run("fuzz", option).exits(2).err()).contains(complaint);
  }

  @Test
  void generatesFunctionsThatReplay() {
    Path file = folder.resolve("generated.mir");
    Miracle.run("generate", "--seed", 3, "--functions", 20, "-o", file).exits(0);
    assertThat(file).hasContent(Miracle.run("generate", "--seed", 3, "--functions", 20).out());
    assertThat(Miracle.run("replay", "--json", file).exits(0).out().lines()).hasSize(20);
  }
}
