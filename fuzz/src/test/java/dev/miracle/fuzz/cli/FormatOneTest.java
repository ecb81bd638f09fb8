package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What release 0.1.0 has stored. It wrote the archive with the files beside it; absolute paths were
 * made relative.
 */
class FormatOneTest {
  private static final Path STORED = Path.of("src/test/resources/format-1");
  private static final Path RULES = STORED.resolve("faults.rules");
  private static final Path KNOWN = STORED.resolve("known.yaml");

  @TempDir Path folder;

  @BeforeEach
  void unpack() {
    Tools.output("", "tar", "-xzf", STORED + "/folders.tar.gz", "-C", folder.toString());
  }

  private Summary summary(String name) {
    return StoredCampaign.read(folder.resolve(name)).checked().summary();
  }

  private static long hits(Summary summary) {
    return summary.findings().stream().mapToLong(Summary.FindingEntry::hits).sum();
  }

  private static long failures(Summary summary) {
    return Stream.of("miscompile", "crash", "hang").mapToLong(summary.verdicts()::get).sum();
  }

  @Test
  void theKnownListStillKnowsItsBug() {
    Path stored = folder.resolve("finished/findings/miscompile-e0e88204/case.mir");

    assertThat(Miracle.run("replay", stored, "--rules", RULES, "--known", KNOWN).exits(0).out())
        .contains("(known)", "https://example.org/1");
  }

  @Test
  void foldersMergeWithAllTheirCountsAndFindings() {
    List<Summary> parts = Stream.of("finished", "interrupted", "night").map(this::summary).toList();

    Miracle.run(
            "merge",
            folder.resolve("finished"),
            folder.resolve("interrupted"),
            folder.resolve("night"),
            "--out",
            folder.resolve("all"))
        .exits(1);

    Summary all = summary("all");
    assertThat(all.functions()).isEqualTo(parts.stream().mapToLong(Summary::functions).sum());
    assertThat(all.untriaged())
        .isEqualTo(parts.stream().mapToLong(Summary::untriaged).sum())
        .isPositive();
    assertThat(hits(all)).isEqualTo(parts.stream().mapToLong(FormatOneTest::hits).sum());
    assertThat(all.findings())
        .anyMatch(Summary.FindingEntry::known)
        .anyMatch(Summary.FindingEntry::news)
        .allSatisfy(finding -> assertThat(folder.resolve("all/" + finding.casePath())).exists());
    assertThat(folder.resolve("all/index.html")).content().contains("shl-imm", "max-as-min");
  }

  @Test
  void anInterruptedCampaignResumesAndSortsAllThatItLeft() {
    Summary before = summary("interrupted");

    Miracle.run(
            "fuzz",
            "--rules",
            RULES,
            "--known",
            KNOWN,
            "--functions",
            50,
            "--seed",
            1,
            "--shard",
            "2/2",
            "--out",
            folder.resolve("interrupted"))
        .exits(1);

    Summary after = summary("interrupted");
    assertThat(after.functions()).isEqualTo(before.functions() + 50);
    assertThat(after.untriaged()).isZero();
    assertThat(hits(after))
        .isEqualTo(hits(before) + before.untriaged() + failures(after) - failures(before));
    assertThat(after.findings())
        .map(Summary.FindingEntry::id)
        .containsAll(before.findings().stream().map(Summary.FindingEntry::id).toList());
  }

  @Test
  void theNextNightGoesOnFromAStoredOne() {
    Summary before = summary("night");

    Miracle run =
        Miracle.run(
            "nightly",
            STORED.resolve("plan.yaml"),
            "--time",
            "2s",
            "--jobs",
            1,
            "--previous",
            folder.resolve("night"),
            "--out",
            folder.resolve("next"));

    assertThat(run.exitCode()).as(run.err()).isIn(0, 1);
    assertThat(summary("next").findings())
        .filteredOn(finding -> finding.since() != null)
        .map(Summary.FindingEntry::id)
        .containsExactlyInAnyOrderElementsOf(
            before.findings().stream().map(Summary.FindingEntry::id).toList());
  }

  @Test
  void aFinishedNightIsKeptWhenItsFolderIsUsedAgain() throws IOException {
    Summary before = summary("night");
    Path plan =
        Files.writeString(
            folder.resolve("plan.yaml"), "{time: 1s, matrix: {target: arm, only: integer}}");

    Miracle.run("nightly", plan, "--jobs", 1, "--out", folder.resolve("night")).exits(0);

    Path retired = Disk.list(folder.resolve("night/earlier")).get(0);
    assertThat(StoredCampaign.read(retired).checked().summary()).isEqualTo(before);
  }
}
