package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.testing.Mir;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FunctionFilterTest {
  private final FrequentBugFilter bugFilter = new FrequentBugFilter();
  private final FunctionFilter filter =
      new FunctionFilter(SupportedOperations.EVERYTHING, bugFilter);

  private static MachineFunction function(String opcode, int constant) {
    return Mir.function(
        """
        %%0:_(s32) = COPY $w0
        %%1:_(s32) = G_CONSTANT i32 %d
        %%2:_(s32) = %s %%0, %%1
        $w0 = COPY %%2
        RET_ReallyLR implicit $w0
        """
            .formatted(constant, opcode));
  }

  private long passing(String opcode) {
    return passing(filter, opcode);
  }

  private static long passing(FunctionFilter filter, String opcode) {
    return IntStream.range(0, 200)
        .mapToObj(constant -> function(opcode, constant))
        .filter(function -> filter.reasonToSkip(new GeneratedFunction(function)) == null)
        .count();
  }

  @Test
  void skipsAFunctionTheSecondTime() {
    assertThat(passing("G_ADD")).isEqualTo(200);
    assertThat(passing("G_ADD")).isZero();
  }

  @Test
  void skipsWhatTheBackendKeepsRefusingUntilItTakesIt() {
    FunctionFilter forLlc = new FunctionFilter(SupportedOperations.CURRENT_LLVM, bugFilter);
    for (int i = 0; i < 20; i++) {
      forLlc.learn(
          new GeneratedFunction(function("G_MUL", i)), new Verdict.Unsupported("cannot select"));
      forLlc.learn(
          new GeneratedFunction(function("G_SUB", i)), new Verdict.Unsupported("cannot select"));
      forLlc.learn(
          new GeneratedFunction(function("G_ADD", i)), new Verdict.Inconclusive(16, "undefined"));
    }
    IntStream.range(0, 5)
        .forEach(
            i ->
                forLlc.learn(
                    new GeneratedFunction(function("G_SUB", i)),
                    new Verdict.Inconclusive(16, "undefined")));

    assertThat(passing(forLlc, "G_MUL")).isStrictlyBetween(0L, 100L);
    assertThat(passing(forLlc, "G_SUB")).isEqualTo(200);
    assertThat(passing(forLlc, "G_ADD")).isEqualTo(200);
  }

  @Test
  void skipsMostButNotAllLookAlikesOfABug() {
    bugFilter.avoid(FunctionFeatures.of(function("G_MUL", 1)));
    assertThat(passing("G_MUL")).isStrictlyBetween(0L, 100L);
    assertThat(passing("G_ADD")).isEqualTo(200);
  }
}
