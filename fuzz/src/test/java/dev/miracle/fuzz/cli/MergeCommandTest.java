package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.Shards.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.FindingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeCommandTest {
  @TempDir Path folder;
  private Path first;
  private Path second;
  private Path joint;

  @BeforeEach
  void copyShards() {
    first = Shards.copy(1, folder.resolve("first"));
    second = Shards.copy(2, folder.resolve("second"));
    joint = folder.resolve("joint");
  }

  private static long hits(Summary summary) {
    return summary.findings().stream().mapToLong(Summary.FindingEntry::hits).sum();
  }

  @Test
  void shardsShareUnderOnePercentOfTheirFunctions(@TempDir Path scratch) throws IOException {
    Set<Long> ofFirst = Shards.functions(1, scratch.resolve("1"));
    assertThat(ofFirst).hasSizeGreaterThan(Shards.FUNCTIONS * 9 / 10);
    assertThat(ofFirst.stream().filter(Shards.functions(2, scratch.resolve("2"))::contains))
        .hasSizeLessThan(Shards.FUNCTIONS / 100);
  }

  @Test
  void addsCountsUnitesCoverageAndNamesWhatIsMissing() {
    assertThat(Miracle.run("merge", first, second, "--out", joint).exits(1).out())
        .contains("missing shards: 3/3");
    Summary one = summary(first);
    Summary other = summary(second);
    Summary both = summary(joint);
    assertThat(both.functions()).isEqualTo(2 * Shards.FUNCTIONS);
    assertThat(both.executions()).isEqualTo(one.executions() + other.executions());
    assertThat(both.rules().uncovered())
        .isEqualTo(
            one.rules().uncovered().stream().filter(other.rules().uncovered()::contains).toList());
    assertThat(hits(both)).isEqualTo(hits(one) + hits(other));
    assertThat(both.findings())
        .hasSizeLessThan(one.findings().size() + other.findings().size())
        .allSatisfy(
            found ->
                Miracle.run("replay", joint.resolve(found.casePath()), "--rules", Shards.RULES)
                    .exits(1));
  }

  @Test
  void theVariantsOfEachShardStayInItsPart() throws IOException {
    for (Path shard : List.of(first, second)) {
      for (Path finding : Disk.list(shard.resolve("findings"))) {
        Disk.write(finding.resolve("variants/" + shard.getFileName() + ".mir"), "");
      }
    }

    Miracle.run("merge", first, second, "--out", joint).exits(1);

    assertThat(Disk.list(joint.resolve("parts")))
        .hasSize(2)
        .flatMap(part -> Disk.list(part.resolve("findings")))
        .allMatch(finding -> !FindingFolder.variantsIn(finding).isEmpty());
  }

  @Test
  void noRouteCountsAShardTwice() throws IOException {
    Path other = folder.resolve("other");
    Miracle.run("merge", first, second, "--out", joint).exits(1);
    String summary = Files.readString(joint.resolve("summary.json"));
    String page = Files.readString(joint.resolve("index.html"));
    Miracle.run("merge", second, first, first, joint, "--out", joint).exits(1);
    Miracle.run("merge", second, "--out", other).exits(1);
    Miracle.run("merge", joint, first, "--out", other).exits(1);
    for (Path each : List.of(joint, other)) {
      assertThat(each.resolve("summary.json")).hasContent(summary);
      assertThat(Files.readString(each.resolve("index.html")))
          .isEqualTo(page.replace(joint.toString(), each.toString()));
    }
  }

  @Test
  void aDamagedShardDoesNotHideTheOthers() throws IOException {
    Files.writeString(second.resolve("summary.json"), "{\"format\": 1, \"funct");
    assertThat(Miracle.run("merge", second, first, "--out", joint).exits(1).err())
        .contains("summary.json:1:", "damaged");
    assertThat(summary(joint).missingShards()).containsExactly("2/3", "3/3");
  }

  @Test
  void aDamagedFindingDoesNotHideTheOtherShards() throws IOException {
    Path record = second.resolve(summary(second).findings().get(0).casePath());
    Files.writeString(record.resolveSibling("finding.json"), "{\"format\": 2}");
    assertThat(Miracle.run("merge", second, first, "--out", joint).exits(1).err())
        .contains("finding.json", "format 2 is newer");
    assertThat(summary(joint).functions()).isEqualTo(Shards.FUNCTIONS);
  }

  @Test
  void refusesToWriteOverAShardOrAStrangersFiles() throws IOException {
    assertThat(Miracle.run("merge", second, "--out", first).exits(2).err())
        .contains("written by 'miracle fuzz'");
    Path page = Files.writeString(folder.resolve("index.html"), "mine");
    Miracle.run("merge", second, "--out", folder).exits(2);
    assertThat(page).hasContent("mine");
  }
}
