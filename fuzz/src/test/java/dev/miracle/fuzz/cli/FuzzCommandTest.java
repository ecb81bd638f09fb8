package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.miracle.fuzz.campaign.Summary;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  private Summary summary(String name) throws IOException {
    return new ObjectMapper()
        .readValue(folder.resolve(name).resolve("summary.json").toFile(), Summary.class);
  }

  private Summary fuzz(int exitCode, String name, Object... options) throws IOException {
    Stream<Object> fixed = Stream.of("fuzz", "--seed", 1, "--out", folder.resolve(name));
    Miracle.run(Stream.concat(fixed, Stream.of(options)).toArray()).exits(exitCode);
    return summary(name);
  }

  @Test
  void aSeedRepeatsItsRunAndAShardDoesNot() throws IOException {
    Summary first = fuzz(0, "first", "--functions", 600);
    assertThat(first.functions()).isEqualTo(600);
    assertThat(first.verdicts().get("pass")).isGreaterThan(570);
    assertThat(first.quality().leastInstructions()).isGreaterThanOrEqualTo(20);
    assertThat(first.quality().instructionsReachingOutput()).isGreaterThan(0.7);
    assertThat(first.quality().inputsFullyDefined()).isGreaterThan(0.75);
    assertThat(fuzz(0, "again", "--functions", 600))
        .usingRecursiveComparison()
        .ignoringFields("seconds", "cpuSeconds", "timeline", "setup.started")
        .isEqualTo(first);
    assertThat(fuzz(0, "shard", "--functions", 600, "--shard", "2/2").digest())
        .isNotEqualTo(first.digest());
    assertThat(Miracle.run("fuzz", "--out", folder.resolve("first")).exits(2).err())
        .contains("holds a campaign");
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

  @Test
  void outlivesAWorkerAndStopsCleanlyOnASignal() throws Exception {
    Process campaign = startCampaign();
    try {
      awaitQemu(campaign).get(0).destroyForcibly();
      while (!Files.readString(folder.resolve("log")).contains("a worker died")) {
        Thread.sleep(50);
      }
      List<ProcessHandle> family = awaitQemu(campaign);
      // A background job ignores SIGINT; the JVM treats SIGTERM the same way.
      Tools.output("", "kill", "-TERM", Long.toString(campaign.pid()));
      assertThat(campaign.waitFor()).as(Files.readString(folder.resolve("log"))).isZero();
      awaitEnd(family);
    } finally {
      campaign.destroyForcibly();
    }
    Summary summary = summary("out");
    assertThat(summary.state()).isEqualTo(Summary.State.INTERRUPTED);
    assertThat(summary.workerRestarts()).isEqualTo(1);
    assertThat(summary.functions()).isPositive();
    assertThat(summary.findings()).isEmpty();
  }

  @Test
  void leavesNoProcessWhenKilled() throws Exception {
    Process campaign = startCampaign();
    try {
      List<ProcessHandle> family = awaitQemu(campaign);
      campaign.toHandle().destroyForcibly();
      awaitEnd(family);
    } finally {
      campaign.destroyForcibly();
    }
    assertThat(summary("out").state()).isEqualTo(Summary.State.RUNNING);
  }

  private Process startCampaign() throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "fuzz",
            "--seed=1",
            "--jobs=1",
            "--out=" + folder.resolve("out"))
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  /** The worker and then its children, once it has any. */
  private List<ProcessHandle> awaitQemu(Process campaign) throws Exception {
    while (true) {
      assertThat(campaign.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
      for (ProcessHandle worker : campaign.children().toList()) {
        List<ProcessHandle> family =
            Stream.concat(Stream.of(worker), worker.descendants()).toList();
        if (family.size() > 1 && worker.info().command().orElse("").endsWith("java")) {
          return family;
        }
      }
      Thread.sleep(50);
    }
  }

  /** A zombie, which a container may never reap, has no command. */
  private static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
    while (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
      Thread.sleep(50);
    }
  }
}
