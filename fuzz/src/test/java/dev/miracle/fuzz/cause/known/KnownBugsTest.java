package dev.miracle.fuzz.cause.known;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KnownBugsTest {
  private static final KnownBugs SHIPPED = KnownBugs.load(Path.of("../corpus/known.yaml"));

  @TempDir Path folder;

  private KnownBugs load(String text) throws IOException {
    return KnownBugs.load(Files.writeString(folder.resolve("known.yaml"), text));
  }

  private String entry(String bug, String versions) throws IOException {
    Files.copy(Bugs.llvmFile(bug), folder.resolve(bug + ".mir"));
    return "- case: %s.mir\n  versions: %s\n  link: %s\n".formatted(bug, versions, bug);
  }

  @Test
  void matchesVariantsOfABugInItsVersionsAndReportsWhatPasses() throws IOException {
    KnownBugs bugs =
        load(
            entry("divrem-pairs-wrong-operands", "14")
                + entry("umulo-sub-imm", "[15, 19-22]")
                + entry("assert-zext-const-s64", "14-15")
                + entry("nsw-kept-after-reassociation", "14")
                + "  opt: 0\n");
    try (Oracle oracle = new Oracle(Bugs.llc("llc-14"))) {
      KnownBugMatcher matcher = bugs.against(oracle);

      assertThat(link(matcher, oracle, Bugs.padded(Bugs.llvm("divrem-pairs-wrong-operands"), 1)))
          .contains("divrem-pairs-wrong-operands");
      assertThat(link(matcher, oracle, Bugs.llvm("umulo-sub-imm"))).isEmpty();
      assertThat(bugs.fixedIn(oracle.backend()))
          .extracting(KnownBug::link)
          .containsExactly("assert-zext-const-s64");
    }
  }

  @Test
  void aCaseWithATargetIntrinsicIsKnownAsItself() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.ll"),
            """
            ; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -global-isel=false
            define half @f(i64 %a) {
              %bits = call i64 @llvm.ctpop.i64(i64 %a)
              %r = call half @llvm.aarch64.neon.vcvtfxu2fp.f16.i64(i64 %bits, i32 15)
              ret half %r
            }
            declare i64 @llvm.ctpop.i64(i64)
            declare half @llvm.aarch64.neon.vcvtfxu2fp.f16.i64(i64, i32)
            """);
    KnownBugs bugs = load("- case: a.ll\n  versions: 22\n  link: itself\n");
    try (Oracle oracle = new Oracle(Bugs.llc("llc-22"))) {
      assertThat(link(bugs.against(oracle), oracle, CaseFile.read(file, null).cases().get(0)))
          .contains("itself");
    }
  }

  static List<PlantedFault> faults() {
    return PlantedFault.all();
  }

  @ParameterizedTest
  @MethodSource("faults")
  void theShippedListExcusesNoPlantedFault(PlantedFault fault) throws IOException {
    try (Oracle oracle = new Oracle(fault.backend(folder))) {
      assertThat(oracle.with(Bugs.llc("llc-22")).judge(fault.subject()).kind())
          .isEqualTo(Verdict.Kind.PASS);
      assertThat(link(SHIPPED.against(oracle), oracle, fault.subject())).isEmpty();
    }
  }

  @Test
  void theShippedListKnowsAFarOffsetAtAnotherWidth() {
    Case store =
        Bugs.parse(
            """
            %p:_(p0) = COPY $x0
            %v:_(s16) = G_CONSTANT i16 0
            %n:_(s16) = G_CONSTANT i16 511
            %q:_(p0) = G_INDEXED_STORE %v, %p, %n, 0 :: (store (s16))
            $x0 = COPY %q
            RET_ReallyLR implicit $x0
            """);
    try (Oracle oracle = new Oracle(Bugs.llc("llc-22"))) {
      assertThat(SHIPPED.against(oracle).match(store, oracle.judge(store)))
          .hasValueSatisfying(bug -> assertThat(bug.toString()).contains("offset-out-of-range"));
    }
  }

  @Test
  void aRuleThatCuresBothIsEvidenceWhateverTheirSizes() throws IOException {
    Files.writeString(folder.resolve("a.mir"), CaseWriter.write(Bugs.padded(Bugs.maximum(), 1)));
    KnownBugs bugs = load("- {case: a.mir, versions: all, link: x}");
    try (Oracle oracle = new Oracle(Bugs.planted())) {
      assertThat(link(bugs.against(oracle), oracle, Bugs.padded(Bugs.maximum(), 1))).contains("x");
      assertThat(link(bugs.against(oracle), oracle, Bugs.maximum())).contains("x");
    }
  }

  @Test
  void aKnownBugHidesNoSecondOneInItsFunction() throws IOException {
    Files.writeString(folder.resolve("a.mir"), CaseWriter.write(Bugs.maximum()));
    KnownBugs bugs = load("- {case: a.mir, versions: all, link: x}");
    String shift = "%n:_(s32) = G_CONSTANT i32 4\n";
    try (Oracle oracle = new Oracle(Bugs.planted())) {
      for (String body :
          List.of(
              "%m:_(s32) = G_UMAX %a, %b\n%r:_(s32) = G_LSHR %m, %n",
              "%s:_(s32) = G_LSHR %a, %n\n%r:_(s32) = G_UMAX %s, %b")) {
        assertThat(link(bugs.against(oracle), oracle, Bugs.computing(shift + body))).isEmpty();
      }
    }
  }

  @Test
  void readsKeysInAnyLetterCaseAndKeepsNotes() throws IOException {
    Files.writeString(folder.resolve("a.mir"), CaseWriter.write(Bugs.maximum()));
    String entry =
        "- {Case: a.mir, VERSIONS: all, link: x, cause: y, line: 3, options: z, Opt: %d}";
    Backend llc = Bugs.llc("llc-22");

    assertThat(load(entry.formatted(2)).casesOf(llc)).hasSize(1);
    assertThat(load(entry.formatted(0)).casesOf(llc)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "opts, opt",
    "OPTS, opt",
    "opt-level, opt",
    "otp, opt",
    "op, opt",
    "isle, isel",
    "sel, isel",
    "iset, isel",
    "version, versions",
    "links, link"
  })
  void refusesANearMissOfAKey(String typed, String meant) {
    assertThatThrownBy(() -> load("- {case: a.mir, versions: 14, link: x, " + typed + ": 0}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(":1:40: '%s' is no key; write '%s'".formatted(typed, meant));
  }

  private static Optional<String> link(KnownBugMatcher matcher, Oracle oracle, Case subject) {
    return matcher.match(subject, Bugs.failure(oracle, subject).verdict()).map(KnownBug::link);
  }

  @ParameterizedTest
  @CsvSource({
    "14, 14.0.6, true",
    "14, 19.1.7, false",
    "19-22, 22.1.8, true",
    "19-, 14.0.6, false",
    "-15, 15.0.7, true",
    "<22.1.10, 22.1.8, true",
    "'14, >=22', 19.1.7, false",
    "14-, builtin, false",
    "all, builtin, true"
  })
  void readsVersionRanges(String range, String version, boolean contained) {
    assertThat(VersionRanges.parse(range).orElseThrow().contains(version)).isEqualTo(contained);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "case: a.mir|:1:1: expected a list",
        "- {case: a.mir, link: x}|:1:3: this entry has no 'versions'",
        "- {case: a.mir, versions: 22-14, link: x}|:1:27: '22-14' is not a version range",
        "- {case: a.mir, versions: 14, link: x}|a.mir",
        "- {case: a.mir, case: b.mir}|:1:17: 'case' is given twice",
        "- {opt: 1, Opt: 2}|:1:12: 'opt' is given twice",
        "- {<<: {opt: 0}}|:1:4: merging with '<<' is not supported",
        "- [unclosed|known.yaml:1:"
      })
  void saysWhereAListIsWrong(String text, String message) {
    assertThatThrownBy(() -> load(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
