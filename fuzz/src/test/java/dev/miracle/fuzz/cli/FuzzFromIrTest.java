package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class FuzzFromIrTest {
  private static final String SEED =
      """
      ; RUN: llc -mtriple=thumbv7-linux-gnueabihf -O1 < %s
      define i32 @f(i32 %a, i32 %b) {
        %sum = add i32 %a, 7
        %result = xor i32 %sum, %b
        ret i32 %result
      }
      """;

  private static final Path WRONG_SHIFT = Path.of("src/test/resources/planted/wrong-imms.rules");

  @TempDir Path folder;

  /** The exit code is left open, since llc has bugs. */
  private Miracle fuzz(String name, Object... options) {
    Stream<Object> fixed = Stream.of("fuzz", "--seed", 1, "--out", folder.resolve(name));
    Miracle run = Miracle.run(Stream.concat(fixed, Stream.of(options)).toArray());
    assertThat(run.exitCode()).as(run.err()).isIn(ExitCode.CLEAN, ExitCode.FAILURE);
    return run;
  }

  private Summary summary(String name) throws IOException {
    return Shards.summary(folder.resolve(name));
  }

  @Test
  void selectionDagGetsIrAndSomeOfItFromOpt() throws IOException {
    Object[] options = {
      "--llc", Tools.require("llc-22"), "--isel", "dag", "--only", "integer", "--functions", 120
    };
    fuzz("first", options);
    Summary first = summary("first");
    assertThat(first.functions()).isEqualTo(120);
    assertThat(first.verdicts().get("pass")).isGreaterThan(110);
    assertThat(first.opcodes()).containsKeys("getelementptr", "load").doesNotContainKey("G_ADD");
    assertThat(first.cpuSeconds()).containsKey("opt");
    fuzz("again", options);
    assertThat(summary("again").digest()).isEqualTo(first.digest());
  }

  @Test
  void generatedCallsOfTargetIntrinsicsAreJudged() throws IOException {
    fuzz(
        "out",
        "--llc",
        Tools.require("llc-22"),
        "--isel",
        "dag",
        "--only",
        "intrinsic",
        "--functions",
        60);
    assertThat(summary("out").verdicts().get("pass")).isGreaterThan(48);
    assertThat(summary("out").opcodes().keySet())
        .anyMatch(it -> it.startsWith("llvm.aarch64.neon."));
    assertThat(
            Miracle.run("fuzz", "--only", "intrinsic", "--out", folder.resolve("own"))
                .exits(2)
                .err())
        .contains("--only intrinsic");
  }

  @Test
  void failureInIrBecomesAFindingInIr() throws IOException {
    Path rules = WRONG_SHIFT;
    fuzz("planted", "--from", "ir", "--only", "integer", "--functions", 200, "--rules", rules)
        .exits(1);
    Path minimal =
        folder.resolve("planted").resolve(summary("planted").findings().get(0).casePath());
    assertThat(minimal).hasExtension("ll");
    Miracle.run("replay", minimal, "--rules", rules).exits(1);
    Miracle.run("replay", minimal).exits(0);
  }

  @Test
  void eachSeedSaysWhatItGave() throws IOException {
    Path good = Files.writeString(folder.resolve("good.ll"), SEED);
    Path broken = Files.writeString(folder.resolve("broken<b>.ll"), SEED.replace("xor", "exor"));
    Miracle run =
        fuzz(
            "out",
            "--llc",
            Tools.require("llc-22"),
            "--seeds",
            good,
            "--seeds",
            broken,
            "--seeds-only",
            "--functions",
            60);
    assertThat(run.out())
        .contains("good.ll: 60 edits of 1 function: ")
        .contains("broken<b>.ll: not used: line 4: ");
    assertThat(summary("out").seeds()).map(Summary.SeedEntry::functions).containsExactly(60L, 0L);
    assertThat(folder.resolve("out/index.html"))
        .content()
        .contains("60 edits of 1 function", "broken&lt;b&gt;.ll");
    assertThat(
            Miracle.run("fuzz", "--seeds", broken, "--seeds-only", "--out", folder.resolve("none"))
                .exits(2)
                .err())
        .contains("no seed can be used");
  }

  @Test
  void findingNamesItsSeed() throws IOException {
    Path seed =
        Files.writeString(
            folder.resolve("shift.ll"),
            "define i32 @f(i32 %a) {\n  %r = shl i32 %a, 3\n  ret i32 %r\n}\n");
    Miracle run =
        fuzz("out", "--seeds", seed, "--seeds-only", "--functions", 40, "--rules", WRONG_SHIFT)
            .exits(1);
    Summary.FindingEntry finding = summary("out").findings().get(0);
    assertThat(finding.seeds()).containsExactly(seed.toString());
    assertThat(run.out()).contains("; found " + finding.id());
  }

  @Test
  void generatedIrIsACaseFile() {
    Path file = folder.resolve("generated.ll");
    Miracle.run("generate", "--from", "ir", "--functions", 20, "--target", "arm", "-o", file)
        .exits(0);
    Miracle.run("verify", file).exits(0);
    assertThat(CaseFile.read(file, null).cases())
        .hasSizeGreaterThanOrEqualTo(20)
        .allMatch(each -> each.target().preset().equals(Target.ARM));
  }

  @Test
  void fewEditsOfMirStillFillABudget() throws IOException {
    Path seed = Path.of("../corpus/aarch64/shift-immediate/shl.mir");
    fuzz("out", "--seeds", seed, "--seeds-only", "--functions", 300);
    assertThat(summary("out").seeds()).map(Summary.SeedEntry::functions).containsExactly(300L);
  }

  @Test
  void seedsOnlyNeedsSeeds() {
    assertThat(Miracle.run("fuzz", "--seeds-only").exits(2).err()).contains("needs --seeds");
  }
}
