package dev.miracle.fuzz.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private static final String STACK =
      IntStream.range(0, 5)
          .mapToObj(n -> n + " libLLVM.so 0x00007f0000001a0" + n + "\n")
          .collect(Collectors.joining());

  private static Evidence crash(Case subject, String message) {
    Failure failure = Failure.of(subject, new Verdict.Crash("legalizer", message, STACK));
    return new Diagnosis(failure, failure, new Blame(List.of("legalizer"), Blame.Ground.CRASH))
        .evidence();
  }

  private static Evidence wrong(String lines) {
    Case subject = Bugs.computing(lines);
    Failure failure =
        Failure.of(
            subject, new Verdict.Miscompile(Verdict.Symptom.WRONG_VALUE, Input.EMPTY, "0", "1"));
    return new Diagnosis(
            failure,
            failure,
            new Blame(List.of("instruction-select", "emission"), Blame.Ground.LATE))
        .evidence();
  }

  @Test
  void theSameFramesAreEvidenceUnlessLlvmGivesUpThereOnAnyOperation() {
    assertThat(
            crash(Bugs.maximum(), "signal 11")
                .sharesKeyWith(crash(Bugs.shift(3), "signal 11").keys()))
        .isTrue();
    String abort = "LLVM ERROR: Do not know how to split the result";
    assertThat(crash(Bugs.maximum(), abort).sharesKeyWith(crash(Bugs.shift(3), abort).keys()))
        .isFalse();
    assertThat(crash(Bugs.shift(4), abort).sharesKeyWith(crash(Bugs.shift(3), abort).keys()))
        .isTrue();
  }

  @Test
  void theAddressesOfNodesAreNoFrames() {
    String node = "LLVM ERROR: Cannot select: 0x55ed99410%s: f16 = fcanonicalize 0x55ed99410%<s\n";
    String message = "LLVM ERROR: Cannot select: f16 = fcanonicalize";
    Verdict again = new Verdict.Crash("legalizer", message, node.formatted("c10") + STACK);
    assertThat(crash(Bugs.maximum(), message).signature().diesLike(again)).isTrue();
  }

  @Test
  void aCastThatCannotBeSelectedIsNoEvidence() {
    String cast = "LLVM ERROR: Cannot select: i32 = any_extend";
    assertThat(crash(Bugs.maximum(), cast).sharesKeyWith(crash(Bugs.shift(3), cast).keys()))
        .isFalse();
  }

  @Test
  void aCaseThatHoldsAnotherIsNoEvidence() {
    List<String> product = wrong("%r:_(s32) = G_MUL %a, %b").keys();

    assertThat(wrong("%r:_(s32) = G_MUL %b, %a").sharesKeyWith(product)).isTrue();
    assertThat(wrong("%m:_(s32) = G_MUL %a, %b\n%r:_(s32) = G_SUB %a, %m").sharesKeyWith(product))
        .isFalse();
  }

  private static Evidence scheduled(String type, String attribute, String lines) {
    String text =
        "define %1$s @f(ptr %2$s %%p, ptr %%q, %1$s %%a) {\n%3$s\nret %1$s %%r\n}\n"
            .formatted(type, attribute, lines.replace("T", type));
    Failure failure =
        Failure.of(
            new Case(new IrText("f", text, Target.AARCH64, List.of()).program()),
            new Verdict.Miscompile(Verdict.Symptom.WRONG_VALUE, Input.EMPTY, "0", "1"));
    return new Diagnosis(
            failure, failure, new Blame(List.of("machine-scheduler"), Blame.Ground.SKIPPING))
        .evidence();
  }

  @Test
  void aLoadThatASchedulerMovesIsNoEvidence() {
    String plain = "store T %a, ptr %p\n%r = load T, ptr %q";
    String offset = "%o = getelementptr i8, ptr %q, i64 4\n%r = load T, ptr %o\nstore T %a, ptr %p";
    String atomic = "%o = atomicrmw add ptr %p, T %a monotonic\n%r = load T, ptr %q";
    List<String> ofCopy = scheduled("i32", "byval(i64)", plain).keys();
    List<String> ofWord = scheduled("i32", "", plain).keys();

    assertThat(scheduled("i64", "byval(i64)", offset).sharesKeyWith(ofCopy)).isTrue();
    assertThat(ofWord).doesNotContainAnyElementsOf(ofCopy);
    assertThat(scheduled("<4 x i32>", "", plain).sharesKeyWith(ofWord)).isFalse();
    assertThat(scheduled("i32", "", "%r = load T, ptr %q").sharesKeyWith(ofWord)).isFalse();
    assertThat(scheduled("i32", "", atomic).sharesKeyWith(ofWord)).isFalse();
  }

  @Test
  void connectedSetsDoNotDependOnTheOrder() {
    List<String> items = new ArrayList<>(List.of("a", "c", "ab", "bc", "d", "de", "f"));
    for (int seed = 0; seed < 20; seed++) {
      Collections.shuffle(items, new Random(seed));

      assertThat(Evidence.connected(items, item -> List.of(item.split(""))))
          .map(set -> Set.copyOf(set))
          .containsExactlyInAnyOrder(Set.of("a", "c", "ab", "bc"), Set.of("d", "de"), Set.of("f"));
    }
  }
}
