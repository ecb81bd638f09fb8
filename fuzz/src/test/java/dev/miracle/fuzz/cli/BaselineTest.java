package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code --baseline}, with faults planted in a real llc. */
@Timeout(180)
class BaselineTest {
  private static final String OLD = "%old = udiv i32 %a, %b\n";
  private static final String NEW = "%new = call i32 @llvm.bitreverse.i32(i32 ARGUMENT)\n";

  @TempDir Path folder;
  private Path older;
  private Path newer;

  @BeforeEach
  void plantOneFaultAndThenAnother() throws IOException {
    older =
        PlantedFault.named("udiv is sdiv").program(Files.createDirectory(folder.resolve("older")));
    String second =
        PlantedFault.named("rbit is rev16")
            .command()
            .replace(Tools.require("llc-22"), older.toString());
    newer = Shell.script(folder.resolve("newer/llc"), "exec " + second + " \"$@\"");
  }

  @Test
  void aFailureThatTheBaselineHasIsKnown() throws IOException {
    Miracle run = replay(OLD + "ret i32 %old", "--baseline", older, "--json").exits(0);

    assertThat(run.out()).contains("\"verdict\":\"miscompile\"", "\"known\":true");
  }

  @Test
  void aNewBugBesideAnOldOneIsARegression() throws IOException {
    replay(
            OLD + NEW.replace("ARGUMENT", "%a") + "store i32 %new, ptr %p\nret i32 %old",
            "--baseline",
            older)
        .exits(1);
  }

  @Test
  void aNewBugThatAnOldOneFeedsIsARegression() throws IOException {
    String negative =
        "%top = or i32 %a, -2147483648\n%by = or i32 %b, 2\n%old = udiv i32 %top, %by\n";

    replay(negative + NEW.replace("ARGUMENT", "%old") + "ret i32 %new", "--baseline", older)
        .exits(1);
  }

  @Test
  void anOldBugThatHasChangedItsBitsIsKnownAndHidesNoNewOne() throws IOException {
    // There udiv is no instruction, and in the build under test an sdiv.
    Path other =
        new PlantedFault("udiv traps", "7fe0fc00 1ac00800 8000", "")
            .program(Files.createDirectory(folder.resolve("other")));
    String old = "%top = or i32 %a, -2147483648\n%old = udiv i32 %top, %b\n";
    replay(old + "ret i32 %old", "--baseline", other).exits(0);
    replay(
            old + NEW.replace("ARGUMENT", "%a") + "store i32 %new, ptr %p\nret i32 %old",
            "--baseline",
            other)
        .exits(1);
  }

  @Test
  void severalBuildsSayWhereItAppeared() throws IOException {
    Miracle run =
        replay(OLD + "ret i32 %old", "--baseline", "llc-22", "--baseline", older).exits(1);

    assertThat(run.out()).contains("appeared between llc-22 and " + older);
  }

  @Test
  void aCampaignFindsOnlyTheNewFault() {
    Path out = folder.resolve("campaign");

    Miracle.run(
            "fuzz",
            "--llc",
            newer,
            "--baseline",
            older,
            "--isel",
            "dag",
            "--only",
            "integer",
            "--functions",
            600,
            "--seed",
            1,
            "--out",
            out)
        .exits(1);

    Summary summary = Shards.summary(out);
    assertThat(summary.findings())
        .filteredOn(Summary.FindingEntry::news)
        .isNotEmpty()
        .allMatch(it -> it.title().toLowerCase(Locale.ROOT).matches(".*(rbit|reverse|cttz).*"));
    assertThat(summary.inconclusive()).containsKey("the baseline has the same miscompile");
  }

  @Test
  void aFindingThatReachesTheBaselineOfANightIsNotFixed() throws IOException {
    Path before = folder.resolve("before");
    Disk.write(
        before.resolve("pending/old.mir"),
        CaseWriter.write(PlantedFault.named("udiv is sdiv").subject()));
    Miracle.run(
            "fuzz", "--llc", older, "--from", "ir", "--functions", 1, "--seed", 1, "--out", before)
        .exits(1);
    Path plan =
        Files.writeString(
            folder.resolve("plan.yaml"),
            "{time: 1s, matrix: {target: aarch64, from: ir, llc: %s, baseline: %<s}}"
                .formatted(older));
    Path out = folder.resolve("night");
    Miracle.run("nightly", plan, "--jobs", 1, "--previous", before, "--out", out);
    Summary night = Shards.summary(out);
    assertThat(night.fixed()).isEmpty();
    assertThat(night.findings()).anyMatch(it -> it.title().contains("UDIV") && !it.news());
  }

  private Miracle replay(String body, Object... options) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("case.ll"),
            "define i32 @f(i32 %a, i32 %b, ptr %p) {\n" + body + "\n}\n");
    return Miracle.run(
        Stream.concat(Stream.of("replay", file, "--llc", newer), Stream.of(options)).toArray());
  }
}
