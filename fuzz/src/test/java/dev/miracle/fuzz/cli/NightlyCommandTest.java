package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.Shards.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(600)
class NightlyCommandTest {
  private static final String RARE_BUG =
      "(combine drop-xor unchecked pre-legalizer (G_XOR x (const n)) (when (= n 1234567)) => x)";
  private static final String ITS_CASE = SampleCases.shift("f", "G_XOR %x, %n", 1234567);

  @TempDir Path folder;

  private Path plan(String text) throws IOException {
    return Files.writeString(folder.resolve("plan.yaml"), text);
  }

  private Miracle night(Path plan, String name) {
    return Miracle.run("nightly", plan, "--jobs=1", "--seed=1", "--out", folder.resolve(name));
  }

  private Path inputs(String night) {
    return Disk.list(folder.resolve(night).resolve("parts")).get(0).resolve("workers/1/inputs");
  }

  @Test
  void aBugIsNewThenStillThereThenFixed() throws IOException {
    Path rules = Files.writeString(folder.resolve("my.rules"), RARE_BUG);
    Disk.write(folder.resolve("cases/xor.mir"), ITS_CASE);
    Path plan = plan("{time: 1s, corpus: cases, matrix: {target: aarch64, rules: my.rules}}");

    assertThat(night(plan, "monday").exits(1).out()).containsPattern("corpus: .*miscompile");
    Summary monday = summary(folder.resolve("monday"));
    assertThat(monday.findings()).isNotEmpty().allMatch(Summary.FindingEntry::news);

    Disk.write(inputs("monday").resolve("twin-1"), "the same bytes");
    Disk.write(inputs("monday").resolve("twin-2"), "the same bytes");
    Miracle tuesday = night(plan, "daily").exits(0);
    assertThat(tuesday.out()).contains("still there", "Nothing new");
    assertThat(inputs("daily").resolve("twin-1")).exists();
    assertThat(inputs("daily").resolve("twin-2")).doesNotExist();

    // A folder whose night is over takes the next one.
    Files.writeString(rules, "; Mended.\n");
    night(plan, "daily").exits(0);
    Summary wednesday = summary(folder.resolve("daily"));
    assertThat(wednesday.findings()).isEmpty();
    assertThat(wednesday.fixed()).hasSameSizeAs(monday.findings());
    assertThat(folder.resolve("daily/summary.md")).content().contains("| fixed |");
    assertThat(summary(Disk.list(folder.resolve("daily/earlier")).get(0)).findings()).isNotEmpty();
  }

  @Test
  void aVariantThatOutlivesTheFixIsANewBug() throws IOException {
    String second = RARE_BUG.replace("xor", "add").replace("G_XOR", "G_ADD") + "\n";
    Path rules = Files.writeString(folder.resolve("my.rules"), second + RARE_BUG);
    Disk.write(folder.resolve("cases/xor.mir"), ITS_CASE);
    Path plan = plan("{time: 1s, corpus: cases, matrix: {target: aarch64, rules: my.rules}}");
    night(plan, "daily").exits(1);
    Path findings = Disk.list(folder.resolve("daily/parts")).get(0).resolve("findings");
    Path xor =
        Disk.list(findings).stream().filter(NightlyCommandTest::isOfXor).findAny().orElseThrow();
    Disk.write(xor.resolve("variants/add.mir"), SampleCases.shift("f", "G_ADD %x, %n", 1234567));
    Files.writeString(rules, second);

    night(plan, "daily").exits(1);

    Summary after = summary(folder.resolve("daily"));
    assertThat(after.findings()).anyMatch(found -> found.news() && found.title().contains("G_ADD"));
    assertThat(after.fixed()).anyMatch(found -> found.title().contains("G_XOR"));
  }

  @Test
  void whatOutlivesAPartialFixGetsAnIdOfItsOwn() throws IOException {
    Path rules = Files.writeString(folder.resolve("my.rules"), RARE_BUG);
    Disk.write(folder.resolve("cases/xor.mir"), ITS_CASE);
    Path plan = plan("{time: 1s, corpus: cases, matrix: {target: aarch64, rules: my.rules}}");
    night(plan, "daily").exits(1);
    Path part = Disk.list(folder.resolve("daily/parts")).get(0);
    Path fixed = Disk.list(part.resolve("findings")).get(0);
    Disk.write(fixed.resolve("variants/next.mir"), ITS_CASE.replace("1234567", "1234569"));
    Files.writeString(rules, RARE_BUG.replace("1234567", "1234569"));

    night(plan, "daily").exits(1);

    assertThat(summary(part).fixed())
        .singleElement()
        .returns(fixed.getFileName().toString(), Summary.FindingEntry::id);
    assertThat(summary(part).findings())
        .singleElement()
        .returns(fixed.getFileName() + "-2", Summary.FindingEntry::id);
  }

  private static boolean isOfXor(Path finding) {
    return SavedFinding.read(finding).title().contains("G_XOR");
  }

  @Test
  void aNightThatTestsNothingExits3() throws IOException {
    Miracle run = night(plan("{time: 1s, matrix: {target: aarch64, llc: /absent/llc}}"), "out");
    assertThat(run.exits(3).out()).contains("/absent/llc", "Nothing was tested");
  }

  @Test
  void tooManyNonResultsExit3() throws IOException {
    Tools.require("llc-22");
    Path plan = plan("{time: 1s, non-results: 5%, matrix: {target: aarch64, llc: llc-22}}");
    // An interrupted night whose one campaign is over needs only its audit.
    Path part = Shards.copy(1, folder.resolve("out/parts/aarch64-llc-22-global-O2"));
    Disk.delete(part.resolve("findings"));
    Path file = part.resolve("summary.json");
    Files.writeString(
        file,
        Files.readString(file).replaceFirst("\"unsupported\" : \\d+", "\"unsupported\" : 40"));
    assertThat(night(plan, "out").exits(3).out()).contains("gave no result", "allows 5");
  }

  @Test
  void theShippedPlanIsValid() {
    assertThat(Miracle.run("nightly", "../scripts/nightly.yaml", "--list").exits(0).out())
        .contains("aarch64-builtin", "mve-builtin", "aarch64-llc-22-global-O0", "arm-llc-22-dag")
        .contains("aarch64-llc-23-global-O2", "arm-llc-23-dag");
  }

  @Test
  void aRowStandsForEachCombination() throws IOException {
    Path plan =
        plan(
            "\uFEFFtime: 1.5 hours\r\nmatrix:\r\n- target: [ARM, thumb2]\r\n  llc: llc\r\n"
                + "  opt: [0, '3']\r\n");
    assertThat(Miracle.run("nightly", plan, "--list").exits(0).out())
        .startsWith("1h 30m")
        .endsWith(
            "arm-llc-global-O0\narm-llc-global-O3\nthumb2-llc-global-O0\nthumb2-llc-global-O3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {format: 2, later: 1}                               | :1:10: format 2 is newer
          {time: 6, matrix: {target: arm}}                    | :1:8: '6' is not a time
          {time: 1h, matrix: {target: x86}}                   | 'x86' is not one of
          {time: 1h, matrix: {target: arm, opt: 2}}           | needs an 'llc'
          {time: 1h, matrix: []}                              | nothing would be tested
          {time: 1h, time: 2h}                                | given twice
          {time:\u00a0[1h}                                    | no-break space
          {time: 1h, corpsu: x, matrix: {target: arm}}        | the key 'corpsu'
          {time: 1h, corpus: x, matrix: {target: arm}}        | does not exist
          {time: 1h, non-results: 1, matrix: {target: arm}}   | such as 5%
          """)
  void namesTheFaultOfAPlan(String text, String complaint) throws IOException {
    assertThat(Miracle.run("nightly", plan(text), "--list").exits(2).err()).contains(complaint);
  }
}
