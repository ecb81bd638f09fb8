package dev.miracle.fuzz.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnoserTest {
  private static Diagnosis diagnose(Backend backend, Case subject) {
    try (Oracle oracle = new Oracle(backend)) {
      return new Diagnoser(oracle).diagnose(Bugs.failure(oracle, subject), () -> false, best -> {});
    }
  }

  @ParameterizedTest
  @CsvSource({
    "llc-14, divrem-pairs-wrong-operands, 2, miscompile of G_SDIV.* in"
        + " aarch64-prelegalizer-combiner. rule div_rem_to_divrem",
    "llc-22, nsw-kept-after-reassociation, 6, miscompile .* in aarch64-prelegalizer-combiner."
        + " rule AMinusBPlusBMinusC",
    "llc-14, umulo-sub-imm, 4, miscompile .* in aarch64-mi-peephole-opt",
    "llc-22, assert-zext-const-crash, 6, crash .*G_ASSERT_ZEXT.* in aarch64-prelegalizer-combiner.*"
  })
  void shrinksAndBlamesBugsOfLlvm(String llc, String bug, int size, String title) {
    Diagnosis diagnosis = diagnose(Bugs.llc(llc), Bugs.padded(Bugs.llvm(bug), 1));

    assertThat(diagnosis.original().size()).isGreaterThan(60);
    assertThat(diagnosis.minimal().size()).isLessThanOrEqualTo(size);
    assertThat(diagnosis.title()).matches(title);
    String text = MirPrinter.print(diagnosis.minimal().function());
    for (String reader : new String[] {"llc-14", "llc-22"}) {
      Tools.output(text, reader, "-mtriple=aarch64", "-x=mir", "-run-pass=none", "-o", "-");
    }
  }

  /** The load is extended wrongly only while both of its extensions are live. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r:_(s64) = G_UREM %z, %s",
        "%r:_(s64), %carry:_(s1) = G_UADDO %z, %s",
        "G_STORE %s, %p :: (store (s64))\n%r:_(s64) = COPY %z",
        "%n:_(s64) = G_BSWAP %s\n%r:_(s64) = G_XOR %z, %n"
      })
  void dropsWhatOnlyKeepsTwoValuesLive(String user) {
    String body =
        """
        %%p:_(p0) = COPY $x0
        %%v:_(s32) = G_ZEXTLOAD %%p :: (load (s16))
        %%z:_(s64) = G_ZEXT %%v
        %%s:_(s64) = G_SEXT %%v
        %s
        $x0 = COPY %%r
        RET_ReallyLR implicit $x0
        """;

    Diagnosis diagnosis = diagnose(Bugs.llc("llc-14"), Bugs.parse(body.formatted(user)));

    assertThat(diagnosis.signature().shape().opcodes()).containsExactly("G_ZEXTLOAD");
  }

  @Test
  void theMinimalCaseFailsWithoutItsBatch() {
    Backend llc = LlcBackend.open(LlcOptions.of(Tools.require("llc-19")).withOpt(0));
    Case subject =
        FindingFolder.onlyCase(
            Path.of("src/test/resources/dev/miracle/fuzz/cause/depends-on-its-batch.mir"));

    Case minimal = diagnose(llc, subject).minimal().subject();

    try (Oracle oracle = new Oracle(llc)) {
      assertThat(oracle.judge(minimal).kind().label()).isEqualTo("miscompile");
    }
  }

  private static Case ir(String flags, String text) {
    String run = "; RUN: llc -mtriple=aarch64-linux-gnu " + flags + " %s\n";
    return CaseFile.parse("a.ll", run + text, null).cases().get(0);
  }

  private static Case found(String name) {
    return FindingFolder.onlyCase(Path.of("../corpus/aarch64/llvm-found", name + ".mir"));
  }

  private static Backend dag(String llc) {
    return LlcBackend.open(LlcOptions.of(Tools.require(llc)).withIsel(LlcOptions.Isel.DAG));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "double-of-undefined-value | aarch64-prelegalizer-combiner, rule mulo_by_2 | disable-rule",
        "cmpxchg-clobbers-flags | machine-scheduler | -opt-bisect-limit",
        "indexed-offset-out-of-range | instruction-select | Unexpected immediate"
      })
  void blamesGlobalIsel(String name, String place, String reason) {
    try (Oracle oracle = new Oracle(Bugs.llc("llc-22"))) {
      Blame blame = new Blamer(oracle).blame(Bugs.failure(oracle, found(name)));
      assertThat(blame.place()).isEqualTo(place);
      assertThat(blame.reason()).contains(reason);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "llc-22 | dag-abdu-of-all-ones | SelectionDAG, combining sub into abdu",
        "llc-22 | dag-frexp-of-eight-halves | SelectionDAG, type legalization or later",
        "llc-22 | dag-sdivfix-odd-lanes | SelectionDAG, type legalization",
        "llc-14 | negated-fma-of-zero | SelectionDAG to emission"
      })
  void tellsThePhasesOfSelectionDagApart(String llc, String name, String place) {
    try (Oracle oracle = new Oracle(dag(llc))) {
      assertThat(new Blamer(oracle).blame(Bugs.failure(oracle, found(name))).place())
          .isEqualTo(place);
    }
  }

  private static List<String> keys(int level, String file) {
    Backend llc = LlcBackend.open(LlcOptions.of(Tools.require("llc-22")).withOpt(level));
    try (Oracle oracle = new Oracle(llc)) {
      Failure failure =
          Bugs.failure(oracle, FindingFolder.onlyCase(Path.of("../corpus", file + ".mir")));
      return new Diagnosis(failure, failure, new Blamer(oracle).blame(failure)).evidence().keys();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, aarch64/llvm-found/extending-load-extended-both-ways, 2,"
        + " aarch64/llvm-found/extending-load-extended-both-ways, true",
    "2, aarch64/llvm-found/negated-fma-of-zero, 2, arm/llvm-found/negated-fma-of-zero, false",
    "0, arm/llvm-found/fcmp-false-before-loop, 2, arm/llvm-found/fcmp-false-before-loop, true",
    "0, arm/llvm-found/fcmp-false-before-loop, 0, arm/llvm-found/pool-load-s64, false"
  })
  void evidenceHoldsAcrossLevelsAndKeepsTwoCausesApart(
      int level, String one, int otherLevel, String other, boolean isOneCause) {
    assertThat(keys(level, one).stream().anyMatch(keys(otherLevel, other)::contains))
        .isEqualTo(isOneCause);
  }

  @Test
  void namesThePassThatLeavesInvalidIr() {
    Case subject =
        ir(
            "-O2",
            """
            define zeroext i8 @f(i8 signext %a, i8 %b) {
              %x = xor i8 0, %a
              %zero = icmp eq i8 %x, 0
              %flag = zext i1 %zero to i8
              %r = musttail call zeroext i8 @g(i8 %flag, i8 %x)
              ret i8 %r
            }
            declare zeroext i8 @g(i8, i8)
            """);
    try (Oracle oracle = new Oracle(Bugs.llc("llc-22"))) {
      Blame blame = new Blamer(oracle).blame(Bugs.failure(oracle, subject));
      assertThat(blame.place()).isEqualTo("type-promotion to verify");
      assertThat(blame.reason()).contains("musttail call must precede a ret");
    }
  }

  @Test
  void namesAnIrPassThatChangesTheResult() {
    Case subject =
        ir(
            "-O2",
            """
            @targets = constant [2 x ptr] [ptr blockaddress(@f, %multiply), ptr blockaddress(@f, %leave)]
            ; input: %a=1
            define i1 @f(i128 %a) {
              %target = load ptr, ptr @targets
              indirectbr ptr %target, [label %multiply, label %leave]
            multiply:
              %product = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %a)
              %overflows = extractvalue { i128, i1 } %product, 1
              ret i1 %overflows
            leave:
              ret i1 false
            }
            declare { i128, i1 } @llvm.smul.with.overflow.i128(i128, i128)
            """);
    try (Oracle oracle = new Oracle(dag("llc-22"))) {
      assertThat(new Blamer(oracle).blame(Bugs.failure(oracle, subject)).place())
          .isEqualTo("codegenprepare");
    }
  }

  @Test
  void aFaultOfAConventionIsOneWhateverTheArguments() {
    String text =
        """
        ; RUN: llc -mtriple=armv7a-linux-gnueabihf %%s
        define void @f(%2$s %%a) {
          call %1$s void @g(%3$s)
          ret void
        }
        declare %1$s void @g(%4$s)
        """;
    List<Diagnosis> both =
        Stream.of(
                text.formatted("tailcc", "i64", "i64 %a, i64 %a, i64 %a", "i64, i64, i64"),
                text.formatted("swifttailcc", "[5 x i32]", "[5 x i32] %a", "[5 x i32]"))
            .map(it -> diagnose(dag("llc-22"), CaseFile.parse("a.ll", it, null).cases().get(0)))
            .toList();

    assertThat(both.get(0).blame().firstPass()).isEqualTo("SelectionDAG");
    assertThat(both.get(0).evidence().keys()).containsAnyElementsOf(both.get(1).evidence().keys());
  }

  @Test
  void aRegisterThatIsNotKeptIsOneFaultWhateverNeedsIt() {
    String text =
        """
        define preserve_mostcc void @f(ptr %%p, i64 %%n) {
          %%room = alloca i64, align 64
          %s
          ret void
        }
        """;
    try (Oracle oracle = new Oracle(dag("llc-22"))) {
      List<List<String>> keys =
          Stream.of("store volatile i64 %n, ptr %room", "%v = load volatile i64, ptr %room")
              .map(use -> Bugs.failure(oracle, ir("-O2", text.formatted(use))))
              .map(it -> new Diagnosis(it, it, new Blamer(oracle).blame(it)).evidence().keys())
              .toList();

      assertThat(keys.get(0)).containsAnyElementsOf(keys.get(1));
    }
  }

  @Test
  void targetIntrinsicsDifferByNameAndNotByType() {
    String text =
        """
        define T @f(T %a, T %b) {
          %r = call T @llvm.aarch64.neon.NAME(T %a, T %b)
          ret T %r
        }
        """;
    List<Case> cases =
        List.of(
            ir("", text.replace("T", "<4 x i16>").replace("NAME", "sqadd.v4i16")),
            ir("", text.replace("T", "<2 x i32>").replace("NAME", "sqadd.v2i32")),
            ir("", text.replace("T", "<4 x i16>").replace("NAME", "sqsub.v4i16")));
    try (Oracle oracle = new Oracle(dag("llc-22"))) {
      oracle.judge(cases);
      List<CaseOutline> outlines = cases.stream().map(CaseOutline::of).toList();

      assertThat(outlines.get(0)).isEqualTo(outlines.get(1));
      assertThat(outlines.get(0).shape().work()).isNotEqualTo(outlines.get(2).shape().work());
    }
  }

  @Test
  void speaksOfIrInItsOwnWordsAndHeedsItsFlags() {
    Case subject =
        ir("-O0 -fast-isel", "define i32 @f(i32 %x) {\n%r = sdiv exact i32 %x, -1\nret i32 %r\n}");

    assertThat(diagnose(Bugs.llc("llc-22"), subject).title())
        .isEqualTo("miscompile of sdiv in FastISel");
  }

  /**
   * Each masked access, and each sibling of the intrinsic, would otherwise give the one wrong mask
   * a finding of its own.
   */
  @Test
  void aWrongMaskShrinksToOneCase() {
    Case subject =
        ir(
            "-O2 -global-isel=false",
            """
            ; input: %a=<0,0x7fffffff> %p=mem
            define void @f(<2 x i32> %a, ptr %p) {
              %s = call { <2 x i32>, <2 x i1> } @llvm.smul.with.overflow.v2i32(<2 x i32> %a, <2 x i32> %a)
              %m = extractvalue { <2 x i32>, <2 x i1> } %s, 1
              call void @llvm.masked.store.v2i32.p0(<2 x i32> %a, ptr %p, <2 x i1> %m)
              ret void
            }
            declare { <2 x i32>, <2 x i1> } @llvm.smul.with.overflow.v2i32(<2 x i32>, <2 x i32>)
            declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>)
            """);
    assertThat(diagnose(dag("llc-22"), subject).signature().shape().opcodes())
        .containsExactly("llvm.uadd.with.overflow");
  }

  @Test
  void namesAnInstructionWhoseBitsAreWrong(@TempDir Path folder) throws IOException {
    Case subject =
        ir("-O2", "define i32 @f(i32 %a, i32 %b) {\n%r = udiv i32 %a, %b\nret i32 %r\n}");

    assertThat(diagnose(PlantedFault.named("udiv is sdiv").backend(folder), subject).title())
        .matches("miscompile of udiv in emission, encoding of UDIV.r");
  }

  @Test
  void findsWrongBitsInACalleeThatReadsAGlobal(@TempDir Path folder) throws IOException {
    Case subject =
        ir(
            "-O2",
            """
            @by = global i32 3
            define i32 @f(i32 %a) {
              %r = call i32 @divide(i32 %a)
              ret i32 %r
            }
            define internal i32 @divide(i32 %a) noinline {
              %b = load i32, ptr @by
              %r = udiv i32 %a, %b
              ret i32 %r
            }
            """);
    try (Oracle oracle = new Oracle(PlantedFault.named("udiv is sdiv").backend(folder))) {
      Failure failure = Bugs.failure(oracle, subject);
      Blamer blamer = new Blamer(oracle);
      Blame blame = blamer.blame(failure);
      assertThat(blame.place()).isEqualTo("emission, encoding of UDIVWr");
      assertThat(blamer.cured(blame, List.of(failure))).containsExactly(failure);
    }
  }

  @Test
  void namesOurRules() {
    assertThat(diagnose(Bugs.planted(), Bugs.padded(Bugs.shift(3), 1)).title())
        .isEqualTo("miscompile of G_LSHR in instruction-select, rule lshr-imm.s32");
    assertThat(diagnose(Bugs.planted(), Bugs.padded(Bugs.maximum(), 1)).title())
        .isEqualTo("miscompile of G_UMAX in prelegalizer-combiner, rule max-as-min");
  }

  /** The mask hides the wrong maximum, which a step that returns it early would uncover. */
  @Test
  void doesNotSlipToABugThatTheCaseOnlyHarbours() {
    Case subject =
        Bugs.computing(
            """
            %m:_(s32) = G_UMAX %a, %b
            %none:_(s32) = G_CONSTANT i32 0
            %hidden:_(s32) = G_AND %m, %none
            %n:_(s32) = G_CONSTANT i32 4
            %s:_(s32) = G_LSHR %a, %n
            %r:_(s32) = G_XOR %s, %hidden\
            """);

    assertThat(diagnose(Bugs.planted(), subject).title()).startsWith("miscompile of G_LSHR in");
  }
}
