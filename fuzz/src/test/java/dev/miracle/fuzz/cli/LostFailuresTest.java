package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures that must neither vanish nor pass for known ones. */
class LostFailuresTest {
  private static final Path KNOWN = Path.of("../corpus/known.yaml");
  private static final PlantedFault FAULT = PlantedFault.named("cset is inverted");

  @TempDir Path folder;

  /** An llc that does {@code otherwise} when its input has the opcode and another function. */
  private Path faultyInCompany(String otherwise) throws IOException {
    return Shell.script(
        folder.resolve("llc"),
        """
        case "$*" in *-filetype=obj*) ;; *) exec %1$s "$@" ;; esac
        text=$(cat)
        if [ "$(echo "$text" | grep -c '^name: *f[0-9]*$')" -gt 1 ]; then
          case $text in *G_ICMP*) %2$s ;; esac
        fi
        echo "$text" | %1$s "$@"
        """
            .formatted(Tools.require("llc-22"), otherwise));
  }

  private Path faultyInCompany(boolean crashes) throws IOException {
    return faultyInCompany(
        crashes ? "kill -s SEGV $$" : "echo \"$text\" | " + FAULT.command() + " \"$@\"; exit");
  }

  private Path threeFunctions() throws IOException {
    List<MachineFunction> functions = new ArrayList<>();
    for (Case each : List.of(Bugs.maximum(), Bugs.maximum(), FAULT.subject())) {
      functions.add(
          LinkUnit.of(each.function()).renamed("g" + functions.size()).functions().get(0));
    }
    return Files.writeString(folder.resolve("three.mir"), MirPrinter.print(functions));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureBesideOtherFunctionsIsReducedToTheFewest(boolean crashes) throws IOException {
    Path llc = faultyInCompany(crashes);
    Path three = threeFunctions();
    Path minimal = folder.resolve("minimal.mir");
    String verdict = crashes ? "crash" : "miscompile";

    assertThat(Miracle.run("replay", three, "--llc", llc, "--known", KNOWN).exits(1).out())
        .containsPattern("g2: " + verdict + ": .*; only when compiled with g1 of [^,]*\n")
        .contains("2 pass, 1 " + verdict);
    Miracle.run("minimize", three, "--llc", llc, "-o", minimal).exits(0);
    assertThat(minimal).content().contains("# compiled-with:").doesNotContain("G_UMAX");
    assertThat(Miracle.run("replay", minimal, "--llc", llc).exits(1).out())
        .contains("0 pass, 1 " + verdict);
    Miracle.run("replay", minimal, "--llc", "llc-22").exits(0);
  }

  @Test
  void aCampaignReportsAMiscompileThatNeedsOtherFunctions() throws IOException {
    Path llc = faultyInCompany(false);
    Path out = folder.resolve("out");

    Miracle.run(
            "fuzz",
            "--llc",
            llc,
            "--from",
            "mir",
            "--only",
            "integer",
            "--functions",
            60,
            "--seed",
            1,
            "--known",
            KNOWN,
            "--out",
            out)
        .exits(1);

    Summary summary = StoredCampaign.read(out).summary();
    assertThat(summary.untriaged()).isZero();
    assertThat(summary.findings())
        .filteredOn(finding -> finding.title().endsWith("only beside other functions"))
        .isNotEmpty()
        .allSatisfy(it -> Miracle.run("replay", out.resolve(it.casePath()), "--llc", llc).exits(1));
    assertThat(out.resolve("workers/1/tmp")).doesNotExist();
  }

  @Test
  void aResumedCampaignReportsWhatItsSurveyMeets() throws IOException {
    Path llc =
        faultyInCompany(
            "[ -e \"$0.broken\" ] && case $text in *G_BITREVERSE*) kill -s SEGV $$ ;; esac");
    Files.writeString(llc, Files.readString(llc).replace("*G_ICMP*", "*"));
    Object[] fuzz = {
      "fuzz",
      "--llc",
      llc,
      "--from",
      "mir",
      "--only",
      "integer",
      "--functions",
      1,
      "--seed",
      1,
      "--known",
      KNOWN,
      "--out",
      folder.resolve("out")
    };
    Miracle.run(fuzz).exits(0);
    Files.createFile(folder.resolve("llc.broken"));

    assertThat(Miracle.run(fuzz).exits(1).out())
        .containsPattern("new.*crash of .*only beside other functions");
  }

  @Test
  void aCrashThatDoesNotComeBackIsNoPass() throws IOException {
    Path llc = faultyInCompany("mkdir \"$0.once\" 2>/dev/null && kill -s SEGV $$");

    assertThat(Miracle.run("replay", threeFunctions(), "--llc", llc).exits(1).out())
        .containsPattern("crash: .*signal 11; it did not come back");
  }

  @Test
  void anLlcThatIsAlwaysKilledIsABrokenEnvironment() throws IOException {
    Path llc = faultyInCompany("kill -s KILL $$");

    assertThat(Miracle.run("replay", threeFunctions(), "--llc", llc).exits(3).err())
        .contains("killed from outside", "signal 9");
  }

  @Test
  void aKnownFindingDoesNotCoverAnUnsortedFailure() throws IOException {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    Path rules = Path.of("src/test/resources/planted/wrong-imms.rules");
    Object[] fuzz = {"fuzz", "--rules", rules, "--functions", 500, "--seed", 1, "--out", first};
    Miracle.run(fuzz).exits(1);
    StringBuilder list = new StringBuilder();
    for (Summary.FindingEntry finding : StoredCampaign.read(first).summary().findings()) {
      list.append("- {case: first/%s, versions: all, link: x}\n".formatted(finding.casePath()));
    }
    Path known = Files.writeString(folder.resolve("known.yaml"), list);
    fuzz[fuzz.length - 1] = second;

    assertThat(
            Miracle.run(Stream.concat(Stream.of(fuzz), Stream.of("--known", known)).toArray())
                .exits(0)
                .out())
        .contains("Nothing new", "listed as " + first.resolve("findings"));
    Disk.write(second.resolve("pending/left.mir"), CaseWriter.write(Bugs.maximum()));
    assertThat(Miracle.run("merge", second, "--out", folder.resolve("merged")).exits(1).out())
        .contains("1 unsorted failure, which may be new");
  }
}
