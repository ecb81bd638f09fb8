package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.Shards.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What is left of a campaign after a kill, a signal or a full disk. */
@Timeout(600)
class ResumeTest {
  @TempDir Path folder;
  private Path out;
  private Process campaign;

  @BeforeEach
  void nameFolder() {
    out = folder.resolve("out");
  }

  @AfterEach
  void endCampaign() {
    if (campaign != null) {
      campaign.destroyForcibly();
    }
  }

  private Miracle resume() {
    return Miracle.run(
        "fuzz", "--out", out, "--shard=1/3", "--functions=50", "--rules", Shards.RULES);
  }

  @Test
  void outlivesQemuAndAWorkerAndStopsCleanlyOnASignal() throws Exception {
    start("");
    ProcessHandle qemu = awaitQemu().get(1);
    qemu.destroyForcibly();
    await(() -> !awaitQemu().contains(qemu));
    awaitQemu().get(0).destroyForcibly();
    await(() -> log().contains("a worker died"));
    List<ProcessHandle> family = awaitQemu();
    // A background job ignores SIGINT; the JVM treats SIGTERM the same way.
    campaign.toHandle().destroy();
    assertThat(campaign.waitFor()).as(log()).isZero();
    awaitEnd(family);
    Summary summary = summary(out);
    assertThat(summary.state()).isEqualTo(Summary.State.INTERRUPTED);
    assertThat(summary.workerRestarts()).isEqualTo(1);
    assertThat(summary.functions()).isPositive();
    assertThat(summary.findings()).isEmpty();
  }

  @Test
  void aKillLeavesNoProcessAndLosesNoFinding() throws Exception {
    start("--shard 1/3 --rules '" + Shards.RULES + "'");
    await(() -> log().contains("new finding"));
    assertThat(resume().exits(2).err()).contains("in use by another run");
    List<ProcessHandle> family = campaign.descendants().toList();
    campaign.destroyForcibly().waitFor();
    awaitEnd(family);
    Summary killed = summary(out);
    assertThat(killed.state()).isEqualTo(Summary.State.RUNNING);
    String announced = log().replaceAll("(?s).*?new finding (\\S+):.*", "$1");

    resume().exits(1);
    assertThat(summary(out).functions()).isEqualTo(killed.functions() + 50);
    assertThat(summary(out).findings()).anyMatch(found -> found.id().equals(announced));
    assertThat(summary(out).untriaged()).isZero();
  }

  @Test
  void aFullDiskExits3AndLeavesTheFolderAsItWas() throws IOException {
    Summary before = summary(Shards.copy(1, out));
    Path full = out.resolve(".summary.json.partial");
    Files.createSymbolicLink(full, Path.of("/dev/full"));
    assertThat(resume().exits(3).err()).contains("summary.json", "No space left");
    assertThat(summary(out)).isEqualTo(before);

    Disk.delete(full);
    resume().exits(1);
    assertThat(summary(out).functions()).isEqualTo(before.functions() + 50);
    assertThat(summary(out).findings().stream().map(Summary.FindingEntry::id))
        .containsAll(before.findings().stream().map(Summary.FindingEntry::id).toList());
  }

  @Test
  void refusesAnotherBackendAndNewerFormats() throws IOException {
    Shards.copy(1, out);
    assertThat(Miracle.run("fuzz", "--out", out).exits(2).err()).contains("--shard 1/3");
    Path finding = out.resolve(summary(out).findings().get(0).casePath());
    for (Path file : List.of(finding.resolveSibling("finding.json"), out.resolve("summary.json"))) {
      String newer = Files.readString(file).replace("\"format\" : 1", "\"format\" : 2");
      Files.writeString(file, newer);
      assertThat(resume().exits(2).err()).contains(file + ": format 2 is newer");
      assertThat(file).hasContent(newer);
    }
  }

  private void start(String options) throws IOException {
    Shell.launcher(folder.resolve("miracle"));
    campaign =
        new Shell(folder).start("./miracle fuzz --seed 1 --jobs 1 --out out " + options, "log");
  }

  private String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  private void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(campaign.isAlive()).as(log()).isTrue();
      Thread.sleep(50);
    }
  }

  /** The worker and then its QEMU, once it has one. */
  private List<ProcessHandle> awaitQemu() throws Exception {
    while (true) {
      assertThat(campaign.isAlive()).as(log()).isTrue();
      for (ProcessHandle worker : campaign.children().filter(it -> runs(it, "java")).toList()) {
        List<ProcessHandle> family =
            Stream.concat(Stream.of(worker), worker.descendants().filter(it -> runs(it, "qemu")))
                .toList();
        if (family.size() > 1) {
          return family;
        }
      }
      Thread.sleep(50);
    }
  }

  private static boolean runs(ProcessHandle process, String program) {
    return process.info().command().orElse("").matches(".*/" + program + "[^/]*");
  }

  /** A zombie, which a container may never reap, has no command. */
  private static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
    while (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
      Thread.sleep(50);
    }
  }
}
