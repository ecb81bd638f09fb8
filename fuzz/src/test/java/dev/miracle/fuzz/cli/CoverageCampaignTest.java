package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SearchOnly;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.search.CorpusFolder;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class CoverageCampaignTest {
  @TempDir Path folder;

  /** The exit code is left open, since llc has bugs. */
  private Miracle run(Object... arguments) {
    Miracle run = Miracle.run(arguments);
    assertThat(run.exitCode()).as(run.err()).isIn(ExitCode.CLEAN, ExitCode.FAILURE);
    return run;
  }

  private Miracle fuzz(String name, Object llc, Object... options) {
    Stream<Object> fixed =
        Stream.of(
            "fuzz", "--llc", llc, "--isel=dag", "--only=integer", "--out", folder.resolve(name));
    return run(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private long reached(String name) {
    return Shards.summary(folder.resolve(name)).coverage().reached();
  }

  private static List<Path> corpus(Path campaign) {
    return Disk.list(campaign.resolve("corpus")).stream()
        .flatMap(search -> new CorpusFolder(search).groups().stream())
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void shardsKeepACorpusAndUniteTheirBlocks() {
    String llc = Tools.require("llc-22");
    assertThat(fuzz("one", llc, "--functions=100", "--seed=1", "--shard=1/2").out())
        .contains("blocks of llc reached");
    fuzz("two", llc, "--functions=100", "--seed=1", "--shard=2/2");
    Summary one = Shards.summary(folder.resolve("one"));
    assertThat(one.coverage().reached()).isBetween(30_000L, one.coverage().total() / 10);
    assertThat(corpus(folder.resolve("one"))).hasSizeBetween(50, 100);
    Miracle.run("replay", "--inputs=16", "--llc", llc, corpus(folder.resolve("one")).get(0))
        .exits(0);
    assertThat(folder.resolve("one/.scratch")).doesNotExist();

    run("merge", folder.resolve("one"), folder.resolve("two"), "--out", folder.resolve("all"));
    assertThat(reached("all"))
        .isGreaterThan(Math.max(reached("one"), reached("two")))
        .isLessThan(reached("one") + reached("two") / 2);
    assertThat(folder.resolve("all/index.html"))
        .content()
        .contains("Blocks of llc", "never emitted", "<code>FDIVDrr</code>")
        .contains("<code>IRTranslator::translateCall</code>")
        .doesNotContain("<code>ADDWrs</code>", "<code>SelectionDAG::getNode</code>");

    long before = reached("one");
    fuzz("one", llc, "--functions=1", "--seed=1", "--shard=1/2");
    assertThat(reached("one")).isBetween(before, before + before / 20);

    assertThat(
            run(
                    "bench",
                    "blocks",
                    folder.resolve("all"),
                    "--llc",
                    llc,
                    "--cases",
                    corpus(folder.resolve("two")).get(0))
                .out())
        .containsPattern("blocks of the files: (0\\.9\\d|1\\.00)x");
  }

  @Test
  void aSteeredSearchGivesMoreInputsToWhatReachesNewCode() {
    String llc = Tools.require("llc-22");
    fuzz("steered", llc, "--functions=60", "--seed=1", "--coverage=steer");
    fuzz("counted", llc, "--functions=60", "--seed=1", "--coverage=count");
    assertThat(Shards.summary(folder.resolve("steered")).executions())
        .isGreaterThan(2 * Shards.summary(folder.resolve("counted")).executions());
  }

  @Test
  void aSteeredSearchEditsTheCorpus() throws IOException {
    Backend llc = BackendOptions.selectionDag(Tools.require("llc-22"));
    CampaignOptions options =
        new CampaignOptions(
            Target.AARCH64,
            llc,
            List.of(),
            Set.of(Domain.INTEGER),
            KnownBugs.NONE,
            1,
            1,
            Shard.WHOLE,
            Budget.ofFunctions(400),
            folder,
            SourceOptions.DEFAULT,
            new SearchOptions(CoverageUse.STEER, 16));

    List<GeneratedFunction> restored = new ArrayList<>();
    SearchOnly.run(
        options,
        1,
        (counts, functions) -> {
          functions.forEach(each -> restored.add(new GeneratedFunction(each, null)));
        });
    // Only an edit names a new value so.
    List<GeneratedFunction> edits =
        restored.stream()
            .filter(each -> IrText.of((IrProgram) each.program()).module().contains("%new0."))
            .toList();
    assertThat(edits).hasSizeBetween(3, 40);
  }

  @Test
  void aNightStartsWithWhatTheLastOneReached() throws IOException {
    Tools.require("llc-22");
    Path plan =
        Files.writeString(
            folder.resolve("plan.yaml"),
            "{time: 12s, non-results: 50%, matrix: {target: aarch64, llc: llc-22, isel: dag, only:"
                + " integer}}");
    Path monday = folder.resolve("monday/parts/aarch64-llc-22-dag-O2-integer");
    fuzz(
        "monday/parts/" + monday.getFileName(), "llc-22", "--opt=2", "--functions=100", "--seed=1");
    List<Path> kept = corpus(monday);
    for (Path file : kept) {
      Files.copy(file, file.resolveSibling("twin-" + file.getFileName()));
    }
    Files.writeString(kept.get(0).resolveSibling("damaged.ll"), "define");
    Miracle night =
        run("nightly", plan, "--jobs=1", "--previous", monday, "--out", folder.resolve("tuesday"));
    Path tuesday = Disk.list(folder.resolve("tuesday/parts")).get(0);
    Matcher start = Pattern.compile("the corpus starts with (\\d+) functions").matcher(night.err());
    assertThat(start.find()).as(night.err()).isTrue();
    assertThat(Integer.parseInt(start.group(1))).isBetween(kept.size() / 2, kept.size() * 9 / 5);
    assertThat(corpus(tuesday)).noneMatch(file -> file.endsWith("damaged.ll"));
    assertThat(Shards.summary(tuesday).timeline().get(0).blocks())
        .isGreaterThan(Shards.summary(monday).coverage().reached() * 9 / 10);
  }

  @Test
  void aFunctionOfLastNightsCorpusThatNowFailsIsAFinding() throws IOException {
    Tools.require("llc-22");
    Path plan =
        Files.writeString(
            folder.resolve("plan.yaml"),
            "{time: 16s, matrix: {target: aarch64, llc: llc-22, isel: dag, only: integer}}");
    Path monday = folder.resolve("monday/parts/aarch64-llc-22-dag-O2-integer");
    fuzz("monday/parts/" + monday.getFileName(), "llc-22", "--opt=2", "--functions=5", "--seed=1");
    // A search among integer functions cannot meet this bug.
    Path group = corpus(monday).get(0).resolveSibling("");
    Files.writeString(
        group.resolve("wrong.ll"),
        """
        target triple = "aarch64-unknown-linux-gnu"
        define i4 @f(<4 x i16> %a, <4 x i16> %b) {
          %both = call { <4 x i16>, <4 x i1> } @llvm.uadd.with.overflow.v4i16(<4 x i16> %a, <4 x i16> %b)
          %carry = extractvalue { <4 x i16>, <4 x i1> } %both, 1
          %bits = bitcast <4 x i1> %carry to i4
          ret i4 %bits
        }
        """);
    Path tuesday = folder.resolve("tuesday");
    Miracle.run("nightly", plan, "--jobs=1", "--previous", monday, "--out", tuesday).exits(1);
    assertThat(Shards.summary(tuesday).findings())
        .anyMatch(finding -> finding.title().matches("miscompile of .*uadd.with.overflow.*"));
    assertThat(corpus(Disk.list(tuesday.resolve("parts")).get(0)))
        .noneMatch(file -> file.endsWith("wrong.ll"));
  }

  @Test
  void aResumedCampaignKeepsItsBlocksAndNoCorpusOfOtherClasses() {
    String llc = Tools.require("llc-22");
    Path out = folder.resolve("out");
    fuzz("out", llc, "--functions=20", "--seed=1");
    long first = reached("out");
    fuzz("out", llc, "--functions=10", "--seed=1", "--coverage=off");
    assertThat(reached("out")).isPositive().isEqualTo(first);
    fuzz("out", llc, "--functions=15", "--seed=1", "--only=float");
    assertThat(Disk.list(out.resolve("corpus"))).hasSize(2);

    Disk.write(out.resolve("coverage.json"), "{\"format\": 1, \"build\": \"x\"}");
    assertThat(Miracle.run("merge", out, "--out", folder.resolve("all")).exits(2).err())
        .contains("coverage.json", "is damaged");
  }

  @Test
  void aFolderWithACorpusOfItsOwnIsRefused() {
    Disk.write(folder.resolve("corpus/mine.ll"), "");
    String llc = Tools.require("llc-22");
    assertThat(Miracle.run("fuzz", "--llc", llc, "--functions=1", "--out", folder).exits(2).err())
        .contains("would overwrite its corpus");
  }

  @Test
  void aWrapperIsFuzzedWithoutCoverage() throws IOException {
    Path wrapper =
        Files.writeString(
            folder.resolve("llc"), "#!/bin/sh\nexec " + Tools.require("llc-22") + " \"$@\"\n");
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    assertThat(fuzz("out", wrapper, "--functions=20", "--seed=1").out())
        .contains("without coverage of llc: ", "is a script");
    assertThat(Shards.summary(folder.resolve("out")))
        .returns(20L, Summary::functions)
        .returns(0L, summary -> summary.coverage().total());
  }

  @Test
  void aPatchIsMeasuredByTheFunctionsThatDiffer() throws IOException {
    String llc = Tools.require("llc-22");
    String program = Files.readString(InstalledTools.find(llc).orElseThrow(), ISO_8859_1);
    // Another offset in each instruction that does nothing in five bytes.
    Path patched =
        Files.writeString(
            folder.resolve("llc"),
            program.replace("\u000f\u001fD\0\0", "\u000f\u001fD\0\1"),
            ISO_8859_1);
    assertThat(patched.toFile().setExecutable(true)).isTrue();
    assertThat(fuzz("out", patched, "--baseline", llc, "--functions=20", "--seed=1").out())
        .containsPattern(
            "of what differs from the baseline, [1-9]\\d? of [1-9]\\d? functions and ");
    assertThat(fuzz("same", llc, "--baseline", llc, "--functions=20", "--seed=1").out())
        .contains("all functions have the same code");
  }

  @Test
  void coverageAndInputsAreChecked() {
    assertThat(Miracle.run("fuzz", "--coverage=on").exits(2).err()).contains("steer, count or off");
    assertThat(Miracle.run("fuzz", "--inputs=3").exits(2).err()).contains("from 16 to");
    run("fuzz", "--inputs=64", "--functions=50", "--out", folder.resolve("many"));
    assertThat(Shards.summary(folder.resolve("many")).quality().inputs())
        .isGreaterThanOrEqualTo(50 * 64);
  }
}
