package dev.miracle.fuzz.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.input.Input;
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
