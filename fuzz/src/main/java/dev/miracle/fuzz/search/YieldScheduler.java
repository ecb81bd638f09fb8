package dev.miracle.fuzz.search;

import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.rules.RuleCoverage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Shares its turns among schedulers by how often their functions have lately reached something new.
 * New functions do so far more often at first, and edits of the corpus only once those run dry.
 */
final class YieldScheduler implements Scheduler {
  /** Schedulers, the origins of their functions, and their share where all members yield alike. */
  record Member(List<Scheduler> turns, Set<DrawnFunction.Origin> origins, int weight) {}

  /** After so many of a member's functions, its earlier yield counts half. */
  private static final int MEMORY = 2000;

  /** Each member gets at least about this much of its weight, so that its yield stays known. */
  private static final double LEAST_FACTOR = 0.1;

  private final List<Member> members;
  private final List<Scheduler> schedulers;
  private final double[] judged;
  private final double[] kept;
  private final SplittableRandom random;

  YieldScheduler(List<Member> members, long seed) {
    this.members = members;
    schedulers = members.stream().flatMap(member -> member.turns().stream()).distinct().toList();
    judged = new double[members.size()];
    kept = new double[members.size()];
    random = new SplittableRandom(seed);
  }

  private double yieldOf(int member) {
    return (kept[member] + 1) / (judged[member] + 1);
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    double best = IntStream.range(0, members.size()).mapToDouble(this::yieldOf).max().orElseThrow();
    double[] shares =
        IntStream.range(0, members.size())
            .mapToDouble(
                i ->
                    members.get(i).weight()
                        * Math.max(LEAST_FACTOR, Math.pow(yieldOf(i) / best, 2)))
            .toArray();
    double drawn = random.nextDouble(Arrays.stream(shares).sum());
    int member = 0;
    while (member < shares.length - 1 && drawn >= shares[member]) {
      drawn -= shares[member++];
    }
    List<Scheduler> turns = members.get(member).turns();
    return turns.get(random.nextInt(turns.size())).next(source);
  }

  private IntStream authorsOf(DrawnFunction drawn) {
    return IntStream.range(0, members.size())
        .filter(i -> members.get(i).origins().contains(drawn.origin()));
  }

  @Override
  public void see(DrawnFunction drawn) {
    schedulers.forEach(each -> each.see(drawn));
  }

  @Override
  public void learnRules(DrawnFunction drawn, RuleCoverage coverage) {
    schedulers.forEach(each -> each.learnRules(drawn, coverage));
  }

  @Override
  public void learnVerdict(DrawnFunction drawn, Verdict verdict) {
    schedulers.forEach(each -> each.learnVerdict(drawn, verdict));
    authorsOf(drawn)
        .forEach(
            i -> {
              if (++judged[i] > MEMORY) {
                judged[i] /= 2;
                kept[i] /= 2;
              }
            });
  }

  @Override
  public void learnKept(DrawnFunction drawn, Path file) {
    schedulers.forEach(each -> each.learnKept(drawn, file));
    authorsOf(drawn).forEach(i -> kept[i]++);
  }
}
