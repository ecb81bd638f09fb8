package dev.miracle.fuzz.generate;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The generator's probabilities: a value for each {@link Chance}, {@link WeightedOutcome} and
 * {@link OpcodeGroup}. Only choices among equals, such as signed or unsigned, are not here.
 * Immutable.
 *
 * <p>Under another policy the same bytes give another function, so a change to a default changes
 * what stored inputs mean.
 */
public final class GeneratorPolicy {
  public static final GeneratorPolicy DEFAULT =
      new GeneratorPolicy(
          Stream.of(Chance.values()).mapToInt(chance -> chance.percent).toArray(),
          Stream.of(Chance.values()).mapToInt(chance -> chance.exoticPercent).toArray(),
          Stream.of(WeightedOutcome.values()).mapToInt(alternative -> alternative.weight).toArray(),
          Stream.of(OpcodeGroup.values()).mapToInt(group -> group.weight).toArray());

  private final int[] percents;
  private final int[] exoticPercents;
  private final int[] weights;
  private final int[] groupWeights;

  /** By decision, each of its alternatives as many times as it weighs. */
  private final WeightedOutcome[][] outcomes;

  private GeneratorPolicy(int[] percents, int[] exoticPercents, int[] weights, int[] groupWeights) {
    this.percents = percents;
    this.exoticPercents = exoticPercents;
    this.weights = weights;
    this.groupWeights = groupWeights;
    outcomes = new WeightedOutcome[Decision.values().length][0];
    for (WeightedOutcome alternative : WeightedOutcome.values()) {
      WeightedOutcome[] earlier = outcomes(alternative.decision);
      WeightedOutcome[] all = Arrays.copyOf(earlier, earlier.length + weight(alternative));
      Arrays.fill(all, earlier.length, all.length, alternative);
      outcomes[alternative.decision.ordinal()] = all;
    }
  }

  /** This policy with another chance, in exotic functions too. */
  public GeneratorPolicy with(Chance chance, int percent) {
    if (percent > 100) {
      throw new IllegalArgumentException(chance + " cannot be " + percent);
    }
    return new GeneratorPolicy(
        changed(percents, chance, percent),
        changed(exoticPercents, chance, percent),
        weights,
        groupWeights);
  }

  public GeneratorPolicy with(WeightedOutcome alternative, int weight) {
    GeneratorPolicy policy =
        new GeneratorPolicy(
            percents, exoticPercents, changed(weights, alternative, weight), groupWeights);
    if (policy.outcomes(alternative.decision).length == 0) {
      throw new IllegalArgumentException(alternative.decision + " has no alternative left");
    }
    return policy;
  }

  public GeneratorPolicy with(OpcodeGroup group, int weight) {
    return new GeneratorPolicy(
        percents, exoticPercents, weights, changed(groupWeights, group, weight));
  }

  private static int[] changed(int[] values, Enum<?> key, int value) {
    if (value < 0) {
      throw new IllegalArgumentException(key + " cannot be " + value);
    }
    int[] copy = values.clone();
    copy[key.ordinal()] = value;
    return copy;
  }

  int percent(Chance chance, boolean exotic) {
    return (exotic ? exoticPercents : percents)[chance.ordinal()];
  }

  public int weight(WeightedOutcome alternative) {
    return weights[alternative.ordinal()];
  }

  int weight(OpcodeGroup group) {
    return groupWeights[group.ordinal()];
  }

  WeightedOutcome[] outcomes(Decision decision) {
    return outcomes[decision.ordinal()];
  }
}
