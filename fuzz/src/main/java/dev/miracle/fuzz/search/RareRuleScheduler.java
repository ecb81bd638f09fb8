package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Chooses inputs so that every rule fires often: most go to the rules that have fired least. */
public final class RareRuleScheduler implements Scheduler {
  private static final int UNAIMED_PERCENT = 20;
  private static final int ANY_RULE_PERCENT = 25;
  private static final int EXAMPLES = 4;
  private static final int NEEDIEST = 64;

  /** Tries count too, at this rate, so that a rule which cannot fire does not take them all. */
  private static final int TRIES_PER_FIRING = 8;

  /** Rules with close ids are mostly one rule at several types. */
  private static final int NEIGHBOURHOOD = 4;

  private final Generator generator;
  private final SplittableRandom random;
  private final int[] firings;
  private final int[] tries;
  private final byte[] @Nullable [] examples;

  /** A rule's id in the low half, and the attention that it has had in the high half. */
  private final long[] byAttention;

  private int served = NEEDIEST;

  public RareRuleScheduler(Generator generator, long seed) {
    this.generator = generator;
    random = new SplittableRandom(seed);
    int rules = generator.ruleCount();
    firings = new int[rules];
    tries = new int[rules];
    examples = new byte[rules * EXAMPLES][];
    byAttention = new long[rules];
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    return source.draw(next(), DrawnFunction.Origin.RARE_RULES);
  }

  @Override
  public void learnRules(DrawnFunction drawn, RuleCoverage coverage) {
    learn(drawn.bytes(), coverage);
  }

  public byte[] next() {
    int roll = random.nextInt(100);
    if (roll < UNAIMED_PERCENT || firings.length < NEEDIEST) {
      return InputLayout.fresh(InputLayout.NO_AIM, random);
    } else if (roll < UNAIMED_PERCENT + ANY_RULE_PERCENT) {
      return InputLayout.fresh(random.nextInt(firings.length), random);
    }
    int rule = neediest();
    tries[rule] += firings[rule] > 0 || generator.canAimAt(rule) ? 1 : Short.MAX_VALUE;
    byte[] example = random.nextBoolean() ? exampleNear(rule) : null;
    return example == null
        ? InputLayout.fresh(rule, random)
        : InputLayout.varied(example, firings[rule] == 0, random);
  }

  /** Takes note of the rules that the function of {@code bytes} has just fired. */
  public void learn(byte[] bytes, RuleCoverage coverage) {
    for (int i = 0; i < coverage.firedCount() && firings.length > 0; i++) {
      int rule = coverage.firedId(i);
      examples[rule * EXAMPLES + Math.floorMod(firings[rule]++, EXAMPLES)] = bytes;
    }
  }

  private int neediest() {
    if (served == NEEDIEST) {
      for (int rule = 0; rule < byAttention.length; rule++) {
        long attention = Integer.toUnsignedLong(firings[rule]) * TRIES_PER_FIRING + tries[rule];
        byAttention[rule] = Math.min(attention, Integer.MAX_VALUE) << Integer.SIZE | rule;
      }
      Arrays.sort(byAttention);
      served = 0;
    }
    return (int) byAttention[served++];
  }

  private byte @Nullable [] exampleNear(int rule) {
    int distance = firings[rule] > 0 ? 0 : random.nextInt(-NEIGHBOURHOOD, NEIGHBOURHOOD + 1);
    int source = Math.floorMod(rule + distance, firings.length);
    int kept = Math.min(firings[source], EXAMPLES);
    return kept <= 0 ? null : examples[source * EXAMPLES + random.nextInt(kept)];
  }
}
