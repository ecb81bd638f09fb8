package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SeedFunctions;
import dev.miracle.fuzz.search.RareRuleScheduler;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Searches for many mutants with one stream of functions. The sound rules compile and run the
 * stream, which gives the feedback and the clock. A mutant compiles only the functions that reach
 * its rule.
 */
final class MutantSearch {

  private final Target target;
  private final List<MutantUnderTest> candidates;
  private final AffectedMutants tracker;
  private final BuiltInBackend sound;
  private final Generator generator;
  private final RareRuleScheduler rareRules;
  private long functions;
  private long nanos;

  /** Without direction, the generator sees no rule, and so gets nothing but random bytes. */
  MutantSearch(
      Target target,
      Selector selector,
      List<MutantUnderTest> candidates,
      boolean directed,
      long seed) {
    this.target = target;
    this.candidates = candidates;
    tracker = new AffectedMutants(selector.rules(), candidates);
    sound = new BuiltInBackend(selector.withListener(tracker));
    generator =
        new Generator(
            GeneratorConfig.of(target.machine()),
            directed ? selector.rules() : null,
            SeedFunctions.NONE);
    rareRules = new RareRuleScheduler(generator, seed);
  }

  SearchCost run(Duration cpuLimit, BooleanSupplier goesOn) {
    try (Oracle timed = new Oracle(sound).withoutVerification();
        Oracle untimed = new Oracle(sound).withoutVerification()) {
      while (nanos + oracleNanos(timed) < cpuLimit.toNanos() && goesOn.getAsBoolean()) {
        runBatch(timed, untimed);
      }
      SearchCost whole = new SearchCost(functions, (nanos + oracleNanos(timed)) / 1e9);
      candidates.forEach(tested -> tested.searchEnded(whole));
      return whole;
    }
  }

  private void runBatch(Oracle timed, Oracle untimed) {
    long start = threadNanos();
    List<Case> cases = new ArrayList<>();
    List<Compilation> results = new ArrayList<>();
    List<List<MutantUnderTest>> reached = new ArrayList<>();
    while (cases.size() < sound.batchSize()) {
      byte[] bytes = rareRules.next();
      MachineFunction function = generator.generate(bytes);
      tracker.startFunction();
      cases.add(new Case(target, function));
      results.add(sound.compileInline(target, function));
      reached.add(tracker.reached());
      rareRules.learn(bytes, tracker.coverage);
    }
    nanos += threadNanos() - start;
    List<Verdict> verdicts = timed.judgeCompiled(cases, results);
    double seconds = (nanos + oracleNanos(timed)) / 1e9;
    for (int i = 0; i < cases.size(); i++) {
      SearchCost soFar = new SearchCost(++functions, seconds);
      if (verdicts.get(i) instanceof Verdict.Pass
          && results.get(i) instanceof Compilation.Code code) {
        tryOn(cases.get(i), code, reached.get(i), untimed, soFar);
      }
    }
  }

  private static void tryOn(
      Case subject,
      Compilation.Code expected,
      List<MutantUnderTest> reached,
      Oracle oracle,
      SearchCost soFar) {
    List<MutantUnderTest> changed = new ArrayList<>();
    List<Compilation> results = new ArrayList<>();
    for (MutantUnderTest tested : reached) {
      Compilation result = tested.isSought() ? tested.compile(subject, expected) : null;
      if (result != null) {
        changed.add(tested);
        results.add(result);
      }
    }
    List<Verdict> verdicts =
        oracle.judgeCompiled(Collections.nCopies(changed.size(), subject), results);
    for (int i = 0; i < changed.size(); i++) {
      changed.get(i).judged(verdicts.get(i), soFar);
    }
  }

  private static long oracleNanos(Oracle oracle) {
    return oracle.times().values().stream().mapToLong(Duration::toNanos).sum();
  }

  private static long threadNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
