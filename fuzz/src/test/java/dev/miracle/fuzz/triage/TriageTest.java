package dev.miracle.fuzz.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriageTest {
  private static final Duration AMPLE = Duration.ofMinutes(5);

  @TempDir Path out;
  private Set<String> old = Set.of();

  private Triage triage(Backend backend, KnownBugs known, List<Case> cases, Duration grace) {
    List<Verdict> verdicts;
    try (Oracle oracle = new Oracle(backend)) {
      verdicts = oracle.judge(cases);
    }
    Triage triage = start(backend, known);
    for (int i = 0; i < cases.size(); i++) {
      assertThat(verdicts.get(i).kind().isFailure()).isTrue();
      triage.submit(cases.get(i), verdicts.get(i), () -> Neighbours.NONE);
    }
    triage.finish(Deadline.after(grace));
    return triage;
  }

  private Triage start(Backend backend, KnownBugs known) {
    return new Triage(new Triage.Setting(backend, known, out, old, 1), finding -> {});
  }

  private KnownBugs known(Case listed) throws IOException {
    Files.writeString(out.resolve("listed.mir"), CaseWriter.write(listed));
    return KnownBugs.load(
        Files.writeString(
            out.resolve("known.yaml"), "- {case: listed.mir, versions: all, link: x}"));
  }

  private static Case found(String name) {
    return FindingFolder.onlyCase(Path.of("../corpus/aarch64/llvm-found", name + ".mir"));
  }

  @Test
  void aRuleConnectsCasesOfOtherOpcodes() {
    Case narrow = Bugs.computing("%n:_(s32) = G_CONSTANT i32 8\n%r:_(s32) = G_UDIV %a, %n");
    triage(Bugs.planted(), KnownBugs.NONE, List.of(Bugs.shift(3)), AMPLE);
    assertThat(triage(Bugs.planted(), KnownBugs.NONE, List.of(narrow), AMPLE).findings())
        .singleElement()
        .returns(2L, Finding::hits);
  }

  @Test
  void nothingIsFiledWhileTheFindingsAreRead() {
    Triage triage = start(Bugs.planted(), KnownBugs.NONE);
    try (Oracle oracle = new Oracle(Bugs.planted())) {
      Verdict verdict = oracle.judge(Bugs.shift(3));
      triage.whileFindingsStay(
          () -> {
            triage.submit(Bugs.shift(3), verdict, () -> Neighbours.NONE);
            LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
            assertThat(triage.findings()).isEmpty();
          });
    }
    triage.finish(Deadline.after(AMPLE));

    assertThat(triage.findings()).hasSize(1);
  }

  private static Case inIr(String line) {
    String text =
        "; RUN: llc -mtriple=aarch64-linux-gnu %s\n"
            + "define i32 @f(i32 %a, i32 %b) {\n"
            + "%x = xor i32 %a, 77\n"
            + line
            + "\nret i32 %r\n}";
    return CaseFile.parse("a.ll", text, null).cases().get(0);
  }

  @Test
  void aFailureInIrIsResumedStoredListedAndJoinedWithMir() throws IOException {
    Case shift = inIr("%r = lshr i32 %x, 5");
    try (Oracle oracle = new Oracle(Bugs.planted())) {
      new UnsortedFailures(out.resolve("pending"))
          .add(Bugs.failure(oracle, shift), () -> Neighbours.NONE, null);
    }
    assertThat(Disk.list(out.resolve("pending"))).singleElement().asString().endsWith(".ll");

    Finding finding =
        triage(Bugs.planted(), KnownBugs.NONE, List.of(Bugs.shift(3)), AMPLE).findings().get(0);

    assertThat(finding).returns(2L, Finding::hits).returns("ir", Finding::reach);
    assertThat(finding.title()).startsWith("miscompile of lshr in");
    assertThat(out.resolve(finding.casePath()))
        .hasFileName("case.ll")
        .content()
        .contains("; input: %")
        .doesNotContain("G_", "xor");
    Path list =
        Files.writeString(
            out.resolve("known.yaml"),
            "- {case: " + finding.casePath() + ", versions: all, link: x}");
    assertThat(
            triage(Bugs.planted(), KnownBugs.load(list), List.of(Bugs.shift(4)), AMPLE).findings())
        .singleElement()
        .matches(it -> it.known() != null && it.hits() == 3);
  }

  @Test
  void aFunctionWithAKnownAndANewBugYieldsTheNewOne() throws IOException {
    Case both =
        Bugs.computing(
            "%n:_(s32) = G_CONSTANT i32 4\n%s:_(s32) = G_LSHR %a, %n\n%r:_(s32) = G_UMAX %s, %b");
    for (Case listed : List.of(Bugs.maximum(), Bugs.shift(4))) {
      Disk.delete(out.resolve("findings"));

      assertThat(triage(Bugs.planted(), known(listed), List.of(both), AMPLE).findings())
          .anyMatch(it -> it.known() == null);
    }
  }

  @Test
  void givesOneFindingForEachBugAndMarksTheKnown() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (int seed = 1; seed <= 5; seed++) {
      cases.add(Bugs.padded(Bugs.shift(seed), seed));
      cases.add(Bugs.padded(Bugs.maximum(), seed));
    }

    Triage triage = triage(Bugs.planted(), known(Bugs.maximum()), cases, AMPLE);

    assertThat(triage.findings())
        .hasSize(2)
        .allMatch(finding -> finding.hits() == 5)
        .allMatch(finding -> (finding.known() != null) == finding.title().contains("G_UMAX"));
    assertThat(triage.untriaged()).isZero();
    assertThat(out.resolve("pending")).doesNotExist();
  }

  @Test
  void twoWrongRulesForOneOpcodeAreTwoFindings() throws IOException {
    Path second =
        Files.writeString(
            out.resolve("second.rules"),
            "(rule shift.G_LSHR.s32 (G_LSHR:s32 x n) => (ASRVWr x n))\n");
    Backend backend =
        new BuiltInBackend(Selector.of(Target.AARCH64.machine(), List.of(Bugs.PLANTED, second)));
    Case byRegister = Bugs.computing("%r:_(s32) = G_LSHR %a, %b");

    Triage triage =
        triage(backend, KnownBugs.NONE, List.of(Bugs.shift(3), Bugs.padded(byRegister, 1)), AMPLE);

    assertThat(triage.findings()).hasSize(2).allMatch(finding -> finding.hits() == 1);
  }

  @Test
  void failuresStayOnDiskAndFailTheRunWhenTimeIsUp() throws IOException {
    List<Case> cases = List.of(Bugs.padded(Bugs.shift(1), 1), Bugs.padded(Bugs.maximum(), 1));

    Triage triage = triage(Bugs.planted(), KnownBugs.NONE, cases, Duration.ZERO);

    assertThat(triage.findings().size() + triage.untriaged()).isEqualTo(2);
    try (var files = Files.walk(out)) {
      assertThat(files.filter(f -> f.endsWith("case.mir") || f.getParent().endsWith("pending")))
          .hasSize(2);
    }
  }

  @Test
  void aKnownBugIsNotFiledAsNewWhenTimeIsUp() throws IOException {
    List<Case> cases = List.of(Bugs.padded(Bugs.maximum(), 1), Bugs.padded(Bugs.shift(1), 1));

    Triage triage = triage(Bugs.planted(), known(Bugs.maximum()), cases, Duration.ZERO);

    assertThat(triage.findings())
        .noneMatch(finding -> finding.known() == null && finding.title().contains("G_UMAX"));
    assertThat(triage.findings().size() + triage.untriaged()).isEqualTo(2);
  }

  @Test
  void aKnownMiscompileExcusesNoCrash() throws IOException {
    List<Case> crash = List.of(found("vector-fcmp-false"));
    KnownBugs wrong = known(found("fcmp-true-is-false"));

    assertThat(triage(Bugs.llc("llc-22"), wrong, crash, AMPLE).findings())
        .singleElement()
        .returns(null, Finding::known);
  }

  /** One rule of LLVM 14 dies of a negative lane index, and takes that of one bit for negative. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCrashTakesInNoMiscompile(boolean listed) throws IOException {
    Backend llc = Bugs.llc("llc-14");
    Case crash = Bugs.llvm("crash-insert-lane-out-of-range");
    Case wrong =
        Bugs.parse(
            """
            %a:_(s64) = COPY $x0
            %b:_(s64) = COPY $x1
            %v:_(<2 x s64>) = G_BUILD_VECTOR %b, %b
            %i:_(s1) = G_CONSTANT i1 true
            %r:_(<2 x s64>) = G_INSERT_VECTOR_ELT %v, %a, %i
            $q0 = COPY %r
            RET_ReallyLR implicit $q0
            """);
    Case minimal = triage(llc, KnownBugs.NONE, List.of(crash), AMPLE).findings().get(0).minimal();
    KnownBugs known = listed ? known(minimal) : KnownBugs.NONE;

    List<Finding> findings = triage(llc, known, List.of(wrong), AMPLE).findings();

    assertThat(findings).hasSize(2);
    assertThat(findings)
        .filteredOn(finding -> finding.verdict() == Verdict.Kind.MISCOMPILE)
        .singleElement()
        .returns(null, Finding::known);
  }

  @Test
  void aKnownBugThatTheSchedulerShowsHidesNoOther() throws IOException {
    Backend llc =
        LlcBackend.open(LlcOptions.of(Tools.require("llc-22")).withIsel(LlcOptions.Isel.DAG));
    Path listed = Path.of("../corpus/aarch64/llvm-found/dag-split-store-passes-load.ll");
    // With a global, it has all the operations of the listed case.
    Path other =
        Files.writeString(
            out.resolve("other.ll"),
            Files.readString(listed.resolveSibling("dag-byval-load-after-merged-stores.ll"))
                    .replace("ret void", "store i8 1, ptr @g\nret void")
                + "@g = global i8 0\n");
    Files.copy(listed, out.resolve("listed.ll"));
    KnownBugs known =
        KnownBugs.load(
            Files.writeString(
                out.resolve("known.yaml"), "- {case: listed.ll, versions: all, link: x}"));
    triage(llc, known, List.of(FindingFolder.onlyCase(listed)), AMPLE);

    assertThat(triage(llc, known, List.of(FindingFolder.onlyCase(other)), AMPLE).findings())
        .extracting(finding -> finding.known() != null)
        .containsExactly(true, false);
  }

  @Test
  void aKnownBugOfAStoreHidesNoneOfALoad() throws IOException {
    List<Case> load = List.of(found("indexed-offset-out-of-range"));
    KnownBugs store = known(found("indexed-store-truncates-nothing"));

    assertThat(triage(Bugs.llc("llc-22"), store, load, AMPLE).findings())
        .singleElement()
        .returns(null, Finding::known);
  }

  private Triage afterASeemingHang(Backend backend, Case subject) {
    Triage triage = start(backend, KnownBugs.NONE);
    triage.submit(
        subject, new Verdict.Hang("Legalizer", "no end within 1 s"), () -> Neighbours.NONE);
    triage.finish(Deadline.after(AMPLE));
    return triage;
  }

  @Test
  void aFunctionThatWasOnlySlowIsNoFinding() throws IOException {
    Path slow = out.resolve("llc");
    Files.writeString(
        slow,
        """
        #!/bin/sh
        [ "$1" = --version ] && exec %1$s --version
        cat > "$0.in"
        grep -q G_UMAX "$0.in" && timeout 0.8 sh -c 'while :; do :; done'
        exec %1$s "$@" < "$0.in"
        """
            .formatted(Tools.require("llc-22")));
    assertThat(slow.toFile().setExecutable(true)).isTrue();
    Backend llc = LlcBackend.open(LlcOptions.of(slow.toString()));

    Triage triage = afterASeemingHang(llc, Bugs.maximum());

    assertThat(triage.findings()).isEmpty();
    assertThat(triage.untriaged()).isZero();
  }

  @Test
  void aSlowFunctionThatIsMiscompiledIsNoHang() {
    Case wrong = Bugs.llvm("select-on-fcmp-false");
    assertThat(afterASeemingHang(Bugs.llc("llc-22"), wrong).findings())
        .singleElement()
        .returns(Verdict.Kind.MISCOMPILE, Finding::verdict);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureThatDoesNotComeBackIsKeptAndReported(boolean resumed) throws IOException {
    Backend backend = new BuiltInBackend(List.of());
    KnownBugs known = known(Bugs.shift(1));
    Verdict crash = new Verdict.Crash("Legalizer", "signal 11", "");
    if (resumed) {
      new UnsortedFailures(out.resolve("pending"))
          .add(Failure.of(Bugs.maximum(), crash), () -> Neighbours.NONE, null);
    }
    Triage triage = start(backend, known);
    if (!resumed) {
      triage.submit(Bugs.maximum(), crash, () -> Neighbours.NONE);
    }
    triage.finish(Deadline.after(AMPLE));

    assertThat(triage.findings())
        .singleElement()
        .returns("crash that did not come back", Finding::title)
        .returns(null, Finding::known)
        .satisfies(
            it -> assertThat(out.resolve(it.casePath())).content().contains("G_UMAX", "signal 11"));
  }

  @Test
  void aFaultOfTriageIsShownAndLosesNothing() {
    Triage triage = start(Bugs.planted(), KnownBugs.NONE);
    Verdict crash = new Verdict.Crash("Legalizer", "signal 11", "");
    triage.submit(
        Bugs.computing("%r:_(s32) = G_SUB %a, %b"),
        crash,
        () -> {
          throw new IllegalStateException("planted");
        });
    triage.finish(Deadline.after(AMPLE));

    assertThat(triage.untriaged()).isOne();
    assertThat(triage.ownFaults()).singleElement().asString().contains("IllegalStateException");
    assertThat(Disk.list(out.resolve("faults")))
        .map(Disk::read)
        .satisfiesExactly(
            input -> assertThat(input).contains("G_SUB"),
            trace -> assertThat(trace).contains("planted"));
    assertThat(new OwnFaults(out).describe()).isEqualTo(triage.ownFaults());
  }

  @Test
  void lastNightsFindingTakesInOnlyWhatHasItsCause(@TempDir Path tools) throws IOException {
    Case farOffset = found("indexed-offset-out-of-range");
    Finding first =
        triage(Bugs.llc("llc-22"), KnownBugs.NONE, List.of(farOffset), AMPLE).findings().get(0);
    old = Set.of(first.id());
    Files.delete(out.resolve(first.casePath()).resolveSibling("README.md"));
    PlantedFault fault = PlantedFault.named("a load is indexed before");

    List<Finding> findings =
        triage(fault.backend(tools), KnownBugs.NONE, List.of(fault.subject(), farOffset), AMPLE)
            .findings();

    assertThat(findings).hasSize(2);
    assertThat(out.resolve(first.casePath()))
        .content()
        .containsPattern("G_CONSTANT i\\d+ -?\\d{3}");
  }

  @Test
  void aFolderIsReadyToFile() throws IOException {
    Backend llc = Bugs.llc("llc-14");
    List<Case> cases = List.of(Bugs.llvm("divrem-pairs-wrong-operands"));
    Finding finding = triage(llc, KnownBugs.NONE, cases, AMPLE).findings().get(0);
    Path folder = out.resolve(finding.casePath()).getParent();

    try (Oracle oracle = new Oracle(llc)) {
      for (String name : List.of("case.mir", "original.mir", "test.mir")) {
        Case saved = CaseFile.read(folder.resolve(name), null).cases().get(0);
        assertThat(saved.inputs().get(0).result()).isNotNull();
        assertThat(oracle.statedInputsOnly().judge(saved)).isInstanceOf(Verdict.Miscompile.class);
      }
    }
    assertThat(folder.resolve("before.mir")).content().doesNotContain("G_SDIVREM");
    assertThat(folder.resolve("after.mir")).content().contains("G_SDIVREM");
    assertThat(folder.resolve("trace.txt")).content().containsPattern("G_SREM.*; 0");
    assertThat(folder.resolve("disassembly.txt")).content().contains("sdiv");
    assertThat(folder.resolve("case.ll")).content().contains("srem");
    assertThat(folder.resolve("README.md")).content().contains("2 of 2");
    assertThat(folder.resolve("issue.md"))
        .content()
        .contains("by a fuzzer", "miscompile with GlobalISel")
        .contains("pass with SelectionDAG")
        .containsPattern("14\\.\\S+ \\| pass \\| miscompile");

    String test = Files.readString(folder.resolve("test.mir"));
    assertThat(matchesWrongCode("llc-14", test, folder)).isTrue();
    assertThat(matchesWrongCode("llc-22", test, folder)).isFalse();
  }

  private static boolean matchesWrongCode(String llc, String test, Path folder) {
    String[] flags =
        test.replaceFirst("(?s).*?RUN: llc (.*?) -o %t.*", "$1").replace("'", "").split(" ");
    String assembly = Tools.output(test, llc, flags);
    String checks = folder.resolve("test.mir").toString();
    return Tools.run(assembly, "FileCheck-14", "--check-prefix=BUG", checks).exitCode() == 0;
  }
}
