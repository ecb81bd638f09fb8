package dev.miracle.fuzz.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailureSignatureTest {
  private static final Blame SELECTION =
      new Blame(List.of("instruction-select"), null, Blame.Ground.CRASH);

  /** LLVM 22 crashes on splitting a word into halves when one of them is wanted as a float. */
  private static FailureSignature splitting(Oracle oracle, String opcode) {
    String body =
        """
        %%x:_(s64) = COPY $x0
        %%w:_(s32) = G_TRUNC %%x
        %%low:_(s16), %%high:_(s16) = G_UNMERGE_VALUES %%w
        %%wide:_(s32) = G_SEXT %%high
        %%r:_(s32) = %s %%wide
        $w0 = COPY %%r
        $h0 = COPY %%low
        RET_ReallyLR implicit $w0, implicit $h0
        """;
    return FailureSignature.of(Bugs.failure(oracle, Bugs.parse(body.formatted(opcode))), SELECTION);
  }

  @Test
  void crashesAtOneAddressAreOneBugWhateverTheirShapes() {
    try (Oracle oracle = new Oracle(Bugs.llc("llc-22"))) {
      FailureSignature swap = splitting(oracle, "G_BSWAP");
      FailureSignature reverse = splitting(oracle, "G_BITREVERSE");
      FailureSignature elsewhere =
          FailureSignature.of(
              Bugs.failure(oracle, Bugs.llvm("crash-fcmp-true-in-conjunction")), SELECTION);

      assertThat(swap.isSameBug(reverse)).isTrue();
      assertThat(swap.portable().isSameBug(reverse)).isFalse();
      assertThat(swap.isSameBug(elsewhere)).isFalse();
    }
  }

  @Test
  void instancesOfOneRuleAreOneBug() {
    assertThat(blaming("shl-imm.s32").isSameBug(blaming("shl-imm.s64"))).isTrue();
    assertThat(blaming("shl-imm.s32").id()).isEqualTo(blaming("shl-imm.s64").id());
    assertThat(blaming("shl-imm.s32").isSameBug(blaming("lshr-imm.s32"))).isFalse();
  }

  @Test
  void aHintOnAFoldableValueIsTheBugOfAHintOnAConstant() {
    OpcodeShape direct = shape("%c:_(s32) = G_CONSTANT i32 1", "%r:_(s32) = G_ASSERT_ZEXT %c, 8");
    OpcodeShape folded =
        shape(
            "%c:_(s32) = G_CONSTANT i32 1",
            "%s:_(s32) = G_LSHR %c, %c", "%r:_(s32) = G_ASSERT_ZEXT %s, 8");
    OpcodeShape variable = shape("%s:_(s32) = G_LSHR %x, %x", "%r:_(s32) = G_ASSERT_ZEXT %s, 8");
    assertThat(folded.foldsLike(direct)).isTrue();
    assertThat(variable.foldsLike(direct)).isFalse();
  }

  @Test
  void aBranchAndASelectShowTheSameWork() {
    OpcodeShape branching = new OpcodeShape(List.of("G_BRCOND", "G_ZEXTLOAD"), List.of());
    assertThat(
            branching.computesLike(new OpcodeShape(List.of("G_SELECT", "G_SEXTLOAD"), List.of())))
        .isTrue();
    assertThat(branching.computesLike(new OpcodeShape(List.of("G_SELECT", "G_MUL"), List.of())))
        .isFalse();
  }

  @Test
  void aVectorOfConstantsIsNoFoldThatTwoBugsShare() {
    String splat = "%c:_(s16) = G_CONSTANT i16 1\n%k:_(<2 x s16>) = G_BUILD_VECTOR %c, %c";
    String lanes = "%v:_(<2 x s16>) = G_BITCAST %x";
    String result = "%r:_(s32) = G_BITCAST %w";
    OpcodeShape remainder = shape(splat, lanes, "%w:_(<2 x s16>) = G_SREM %v, %k", result);
    OpcodeShape product = shape(splat, lanes, "%w:_(<2 x s16>) = G_MUL %v, %k", result);
    OpcodeShape square = shape(splat, "%w:_(<2 x s16>) = G_MUL %k, %k", result);
    assertThat(remainder.foldsLike(product)).isFalse();
    assertThat(square.folded()).contains("G_MUL");
  }

  @Test
  void aPartOfABugIsGroupedWithItButDoesNotReproduceIt() {
    Blame late = new Blame(SELECTION.passes(), null, Blame.Ground.LATE);
    OpcodeShape negation = shape("%r:_(s32) = G_FNEG %x");
    OpcodeShape fused = shape("%f:_(s32) = G_FMA %x, %x, %x", "%r:_(s32) = G_FNEG %f");
    FailureSignature part = new FailureSignature(Verdict.Kind.MISCOMPILE, "", null, late, negation);
    FailureSignature whole = new FailureSignature(Verdict.Kind.MISCOMPILE, "", null, late, fused);
    assertThat(part.isSameBug(whole)).isTrue();
    assertThat(part.reproduces(whole)).isFalse();
    assertThat(whole.reproduces(part)).isTrue();
  }

  @Test
  void theExtensionThatShowsASplitIsNoPartOfItsShape() {
    String split = "%low:_(s16), %high:_(s16) = G_UNMERGE_VALUES %x";
    assertThat(shape(split, "%r:_(s32) = G_SEXT %high"))
        .isEqualTo(shape(split, "%r:_(s32) = G_ZEXT %high"));
  }

  @Test
  void aHangAndACrashOfOneShapeInOnePassAreOneBug() {
    OpcodeShape swap = shape("%r:_(s32) = G_BSWAP %x");
    FailureSignature hang = new FailureSignature(Verdict.Kind.HANG, "", null, SELECTION, swap);
    assertThat(hang.isSameBug(new FailureSignature(Verdict.Kind.CRASH, "a", null, SELECTION, swap)))
        .isTrue();
    assertThat(
            hang.isSameBug(
                new FailureSignature(Verdict.Kind.MISCOMPILE, "", null, SELECTION, swap)))
        .isFalse();
  }

  @Test
  void oneRuleOnOneOpcodeIsOneBugWhateverTheVerdict() {
    FailureSignature wrong = blaming("shl-imm.s32");
    Blame sameRule = new Blame(SELECTION.passes(), "shl-imm.s64", Blame.Ground.CRASH);
    Blame otherRule = new Blame(SELECTION.passes(), "shift", Blame.Ground.CRASH);

    assertThat(wrong.isSameBug(crash(sameRule, "G_LSHR", "G_ADD"))).isTrue();
    assertThat(wrong.isSameBug(crash(sameRule, "G_ADD"))).isFalse();
    assertThat(wrong.isSameBug(crash(otherRule, "G_LSHR"))).isFalse();
  }

  @Test
  void crashesOfOneShapeAfterSelectionAreOneBugInWhateverPass() {
    Blame scheduler = new Blame(List.of("machine-scheduler"), null, Blame.Ground.CRASH);
    Blame coalescer = new Blame(List.of("register-coalescer"), null, Blame.Ground.CRASH);
    FailureSignature late = crash(scheduler, "G_SDIVREM");

    assertThat(late.isSameBug(crash(coalescer, "G_SMAX", "G_UDIVREM"))).isTrue();
    assertThat(late.isSameBug(crash(coalescer, "G_SMAX"))).isFalse();
    assertThat(late.isSameBug(crash(SELECTION, "G_SDIVREM"))).isFalse();
  }

  @Test
  void undefinedValuesThatGoWrongAfterSelectionAreOneBugInWhateverPass() {
    FailureSignature peephole = skipping("peephole-opt", "G_IMPLICIT_DEF", "G_UMAX");

    assertThat(peephole.isSameBug(skipping("machine-sink", "G_IMPLICIT_DEF", "G_ROTL"))).isTrue();
    assertThat(peephole.isSameBug(skipping("machine-sink", "G_UMAX"))).isFalse();
  }

  @Test
  void hiddenConstantsThatGoWrongAfterSelectionAreAnotherBug() {
    FailureSignature hidden = skipping("peephole-opt", "G_ABS", "G_CONSTANT_FOLD_BARRIER");

    assertThat(hidden.isSameBug(skipping("machine-cp", "G_CONSTANT_FOLD_BARRIER", "G_SMULH")))
        .isTrue();
    assertThat(hidden.isSameBug(skipping("machine-cp", "G_IMPLICIT_DEF", "G_SMULH"))).isFalse();
  }

  @Test
  void twoRulesThatBothNeedAnUndefinedValueAreTwoBugs() {
    OpcodeShape undefined = new OpcodeShape(List.of("G_IMPLICIT_DEF"), List.of());
    assertThat(blaming("insert-lane", undefined).isSameBug(blaming("shuffle", undefined)))
        .isFalse();
  }

  @Test
  void aLateCrashAndLateWrongCodeOfTheSameWorkAreOneBug() {
    FailureSignature dies =
        crash(new Blame(List.of("register-coalescer"), null, Blame.Ground.CRASH), "G_UDIVREM");

    assertThat(dies.isSameBug(skipping("machine-sink", "G_BRCOND", "G_PHI", "G_SDIVREM"))).isTrue();
    assertThat(dies.isSameBug(skipping("machine-sink", "G_SDIVREM", "G_STORE"))).isFalse();
  }

  @Test
  void aMisreadHintIsOneBugInEveryGenericPass() {
    Blame.Ground bit = Blame.Ground.WRONG_BIT;
    FailureSignature early = wrong("prelegalizer-combiner", bit, "G_AND", "G_ASSERT_ALIGN");

    assertThat(early.isSameBug(wrong("legalizer", bit, "G_ASSERT_ALIGN", "G_FSHR"))).isTrue();
    assertThat(early.isSameBug(wrong("legalizer", bit, "G_AND"))).isFalse();
    assertThat(early.isSameBug(wrong("emission", Blame.Ground.LATE, "G_ASSERT_ALIGN"))).isFalse();
  }

  private static FailureSignature skipping(String pass, String... opcodes) {
    return wrong(pass, Blame.Ground.SKIPPING, opcodes);
  }

  private static FailureSignature wrong(String pass, Blame.Ground ground, String... opcodes) {
    Blame blame = new Blame(List.of(pass), null, ground);
    return new FailureSignature(
        Verdict.Kind.MISCOMPILE, "", null, blame, new OpcodeShape(List.of(opcodes), List.of()));
  }

  /** LLVM 14 builds a broken G_DUP, which kills the lowering itself or bank selection. */
  @Test
  void aCrashOfBankSelectionIsBlamedOnTheRuleThatBuiltItsInput() {
    Path file = Path.of("../corpus/aarch64/llvm-found/splat-of-second-operand.mir");
    try (Oracle oracle = new Oracle(Bugs.llc("llc-14"))) {
      Failure failure = Bugs.failure(oracle, CaseFile.read(file, null).cases().get(0));

      assertThat(new Blamer(oracle).blame(failure).place())
          .isEqualTo("aarch64-postlegalizer-lowering to regbankselect, rule 0");
    }
  }

  private static FailureSignature crash(Blame blame, String... opcodes) {
    return new FailureSignature(
        Verdict.Kind.CRASH,
        blame.place(),
        null,
        blame,
        new OpcodeShape(List.of(opcodes), List.of()));
  }

  @Test
  void bothRightShiftsHaveOneShape() {
    OpcodeShape logical = shape("%r:_(s32) = G_LSHR %x, %x");
    assertThat(logical.nests(shape("%r:_(s32) = G_ASHR %x, %x"))).isTrue();
    assertThat(logical.nests(shape("%r:_(s32) = G_FSHR %x, %x, %x"))).isFalse();
  }

  private static OpcodeShape shape(String... lines) {
    return OpcodeShape.of(
        Bugs.computing("%x:_(s32) = COPY %a\n" + String.join("\n", lines)).function());
  }

  /** LLVM 14 takes a mask, then a shift past it, for a bit field of negative width. */
  @Test
  void divisionsByPowersOfTwoLeadToTheBugOfTheMaskAndTheShift() {
    String constants = "%two:_(s32) = G_CONSTANT i32 2\n%one:_(s32) = G_CONSTANT i32 1\n";
    assertOneBugOfLlvm14(
        constants + "%m:_(s32) = G_AND %a, %one\n%r:_(s32) = G_UDIV %m, %two",
        constants + "%m:_(s32) = G_UREM %a, %two\n%r:_(s32) = G_LSHR %m, %one");
  }

  /** LLVM 14 takes the top half of a frozen word for zero. */
  @Test
  void casesThatNeedAFreezeAreOneBugWhateverShowsIt() {
    String frozen = "%f:_(s32) = G_FREEZE %a\n";
    assertOneBugOfLlvm14(
        frozen + "%r:_(s32) = G_CTPOP %f",
        frozen + "%w:_(s64) = G_ZEXT %f\n%s:_(s64) = G_BSWAP %w\n%r:_(s32) = G_TRUNC %s");
  }

  /** The legalizer takes the success flag off, and a later pass gets the rest wrong. */
  @Test
  void theCoreIsWhatTheBlamedPassWasGiven() {
    Path file = Path.of("../corpus/aarch64/llvm-found/cmpxchg-with-unused-result.mir");
    try (Oracle oracle = new Oracle(Bugs.llc("llc-14"))) {
      FailureSignature signature = diagnosed(oracle, CaseFile.read(file, null).cases().get(0));

      assertThat(signature.shape().opcodes()).containsExactly("G_ATOMIC_CMPXCHG_WITH_SUCCESS");
      assertThat(signature.core().opcodes()).containsExactly("G_ATOMIC_CMPXCHG");
    }
  }

  @Test
  void shapesThatDifferInHowLanesTravelComputeAlike() {
    OpcodeShape alone = new OpcodeShape(List.of("G_SMULO"), List.of());
    OpcodeShape built = new OpcodeShape(List.of("G_BUILD_VECTOR", "G_SMULO"), List.of());
    OpcodeShape shuffled = new OpcodeShape(List.of("G_SHUFFLE_VECTOR"), List.of());

    assertThat(built.computesLike(alone)).isTrue();
    assertThat(shuffled.computesLike(new OpcodeShape(List.of("G_BUILD_VECTOR"), List.of())))
        .isFalse();
  }

  private static void assertOneBugOfLlvm14(String first, String second) {
    try (Oracle oracle = new Oracle(Bugs.llc("llc-14"))) {
      assertThat(diagnosed(oracle, first).isSameBug(diagnosed(oracle, second))).isTrue();
    }
  }

  private static FailureSignature diagnosed(Oracle oracle, String lines) {
    return diagnosed(oracle, Bugs.computing(lines));
  }

  private static FailureSignature diagnosed(Oracle oracle, Case subject) {
    Failure failure = Bugs.failure(oracle, subject);
    Duration ample = Duration.ofMinutes(5);
    return new Diagnoser(oracle).diagnoseWithCore(failure, ample, () -> false).signature();
  }

  private static FailureSignature blaming(String rule) {
    return blaming(rule, OpcodeShape.of(Bugs.shift(1).function()));
  }

  private static FailureSignature blaming(String rule, OpcodeShape shape) {
    return new FailureSignature(
        Verdict.Kind.MISCOMPILE,
        "",
        null,
        new Blame(SELECTION.passes(), rule, Blame.Ground.LATE),
        shape);
  }
}
