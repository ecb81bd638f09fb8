package dev.miracle.fuzz.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class FunctionFeaturesTest {
  @Test
  void aStoreThatTruncatesHasOneFeatureMore() {
    String store = "%%p:_(p0) = COPY $x2\nG_STORE %%a, %%p :: (store (%s))\n%%r:_(s32) = COPY %%b";

    assertThat(onlyIn(store.formatted("s8"), store.formatted("s32"))).isOne();
    assertThat(onlyIn(store.formatted("s32"), store.formatted("s8"))).isZero();
  }

  @Test
  void soHasAComparisonThatIgnoresItsOperands() {
    String compare = "%%r:_(s32) = G_FCMP floatpred(%s), %%a, %%b";

    assertThat(onlyIn(compare.formatted("true"), compare.formatted("olt"))).isOne();
    assertThat(onlyIn(compare.formatted("oeq"), compare.formatted("olt"))).isZero();
  }

  private static int onlyIn(String lines, String otherLines) {
    BitSet features = FunctionFeatures.of(Bugs.computing(lines).function());
    features.andNot(FunctionFeatures.of(Bugs.computing(otherLines).function()));
    return features.cardinality();
  }
}
