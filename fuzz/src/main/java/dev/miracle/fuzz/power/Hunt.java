package dev.miracle.fuzz.power;

import dev.miracle.fuzz.generator.Director;
import dev.miracle.fuzz.generator.Generator;
import dev.miracle.fuzz.generator.GeneratorConfig;
import dev.miracle.fuzz.generator.Seeds;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Hunts many mutants with one stream of functions. The sound rules compile and run the stream,
 * which gives the feedback and the clock. A mutant compiles only the functions that reach its rule.
 */
final class Hunt {
  /** What a backend has made already, for the oracle to judge. */
  private record Precompiled(List<Compilation> results) implements Backend {
    @Override
    public List<Compilation> compile(Platform platform, List<MachineFunction> functions) {
      return results;
    }

    @Override
    public String version() {
      return "mutants of the built-in selector";
    }

    @Override
    public List<String> arguments() {
      return List.of();
    }

    @Override
    public int batchSize() {
      return results.size();
    }
  }

  private final Platform platform;
  private final List<Quarry> quarries;
  private final Tracker tracker;
  private final BuiltInBackend sound;
  private final Generator generator;
  private final Director director;
  private long functions;
  private long nanos;

  /** Without direction, the generator sees no rule, and so gets nothing but random bytes. */
  Hunt(Platform platform, Selector selector, List<Quarry> quarries, boolean directed, long seed) {
    this.platform = platform;
    this.quarries = quarries;
    tracker = new Tracker(selector.rules(), quarries);
    sound = new BuiltInBackend(selector.withListener(tracker));
    generator =
        new Generator(
            GeneratorConfig.of(platform.machine()), directed ? selector.rules() : null, Seeds.NONE);
    director = new Director(generator, seed);
  }

  Effort run(Duration cpuLimit, BooleanSupplier goesOn) {
    try (Oracle timed = new Oracle(sound).withoutVerification();
        Oracle untimed = new Oracle(sound).withoutVerification()) {
      while (nanos + oracleNanos(timed) < cpuLimit.toNanos() && goesOn.getAsBoolean()) {
        runBatch(timed, untimed);
      }
      Effort whole = new Effort(functions, (nanos + oracleNanos(timed)) / 1e9);
      quarries.forEach(quarry -> quarry.huntEnded(whole));
      return whole;
    }
  }

  private void runBatch(Oracle timed, Oracle untimed) {
    long start = threadNanos();
    List<Case> cases = new ArrayList<>();
    List<Compilation> results = new ArrayList<>();
    List<List<Quarry>> reached = new ArrayList<>();
    while (cases.size() < sound.batchSize()) {
      byte[] bytes = director.next();
      MachineFunction function = generator.generate(bytes);
      tracker.startFunction();
      cases.add(new Case(platform, function));
      results.add(sound.compileInline(platform, function));
      reached.add(tracker.reached());
      director.learn(bytes, tracker.coverage);
    }
    nanos += threadNanos() - start;
    List<Verdict> verdicts = timed.with(new Precompiled(results)).judge(cases);
    double seconds = (nanos + oracleNanos(timed)) / 1e9;
    for (int i = 0; i < cases.size(); i++) {
      Effort soFar = new Effort(++functions, seconds);
      if (verdicts.get(i) instanceof Verdict.Pass
          && results.get(i) instanceof Compilation.Code code) {
        tryOn(cases.get(i), code, reached.get(i), untimed, soFar);
      }
    }
  }

  private static void tryOn(
      Case subject, Compilation.Code expected, List<Quarry> reached, Oracle oracle, Effort soFar) {
    List<Quarry> changed = new ArrayList<>();
    List<Compilation> results = new ArrayList<>();
    for (Quarry quarry : reached) {
      Compilation result = quarry.isHunted() ? quarry.compile(subject, expected) : null;
      if (result != null) {
        changed.add(quarry);
        results.add(result);
      }
    }
    List<Verdict> verdicts =
        oracle.with(new Precompiled(results)).judge(changed.stream().map(each -> subject).toList());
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
