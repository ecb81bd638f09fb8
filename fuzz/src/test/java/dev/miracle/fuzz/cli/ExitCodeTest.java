package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.replay.ReplayCounts;
import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.judge.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExitCodeTest {
  private static int ofReplay(Verdict... verdicts) {
    List<Result> results =
        Stream.of(verdicts)
            .map(it -> new Result("a.mir", 1, "f", it, Result.Mark.NONE, ""))
            .toList();
    return ExitCode.of(new ReplayCounts(results), /* strict= */ false);
  }

  @Test
  void aFaultOfOurOwnIsNeitherCleanNorAFailureFound() {
    Verdict pass = new Verdict.Pass(1, 1, 1);
    Verdict fault = Verdict.OwnFault.of(new IllegalStateException());

    assertThat(ofReplay(pass, new Verdict.Inconclusive(1, "undefined"))).isZero();
    assertThat(ofReplay(pass, fault)).isEqualTo(3);
    assertThat(ofReplay(fault, new Verdict.Crash("Legalizer", "signal 11", ""))).isOne();
  }
}
