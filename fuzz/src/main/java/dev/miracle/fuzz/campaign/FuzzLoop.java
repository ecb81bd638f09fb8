package dev.miracle.fuzz.campaign;

import com.code_intelligence.jazzer.api.Jazzer;
import dev.miracle.fuzz.generator.Director;
import dev.miracle.fuzz.generator.Features;
import dev.miracle.fuzz.generator.Generator;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleCoverage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a worker does with each of Jazzer's inputs: generate, compile, queue and give feedback. */
final class FuzzLoop {
  private static final long REPORT_NANOS = Duration.ofMillis(250).toNanos();

  /** Each id is a module to libFuzzer, which has room for 4,096 of them. */
  private static final int RULE_IDS = 2048;

  private static final int FEATURE_IDS = 1024;

  /** libFuzzer favours inputs with rare features, so a common rule is not worth the call. */
  private static final int COMMON_RULE_HITS = 1000;

  /** A call from Jazzer costs about as much as a function, and it cannot aim at a rule. */
  private static final int DIRECTED_PER_CALL = 7;

  private final Wire.Assignment assignment;
  private final Wire.Task task;
  private final Consumer<Wire.Report> campaign;
  private final Generator generator;
  private final Steering steering = new Steering();
  private final Sieve sieve;
  private final RuleCoverage coverage;
  private final int ruleCount;
  private final BuiltInBackend builtIn;
  private final Oracle oracle;
  private final CurrentInput current;
  private final Director director;
  private final EdgeCounters edges = new EdgeCounters();
  private final List<Wire.Sighting> failures = new ArrayList<>();
  private final List<byte[]> inputs = new ArrayList<>();
  private final CpuClock clock;
  private Tally tally = new Tally();
  private long submitted;
  private long reportedExecutions;
  private long reportedAt;
  private volatile boolean stopping;

  FuzzLoop(Wire.Assignment assignment, Consumer<Wire.Report> campaign) throws IOException {
    this.assignment = assignment;
    this.campaign = campaign;
    task = assignment.task();

    sieve = new Sieve(task.repertoire(), steering);
    assignment.avoid().forEach(words -> steering.avoid(BitSet.valueOf(words)));
    Selector selector =
        Selector.of(task.platform().machine(), task.ruleFiles().stream().map(Path::of).toList());
    generator = task.generator(selector.rules());
    coverage = new RuleCoverage(selector.rules());
    ruleCount = selector.rules().rules().size();
    builtIn = new BuiltInBackend(selector.withListener(coverage));
    Wire.Llc llc = task.llc();
    oracle =
        new Oracle(llc == null ? builtIn : LlcBackend.open(llc.options())).withoutVerification();
    current = new CurrentInput(Path.of(assignment.folder()));
    director = new Director(generator, ~assignment.seed());
    clock = new CpuClock();
  }

  /** May be called from any thread. */
  void stop() {
    stopping = true;
  }

  boolean isDone() {
    return stopping || submitted == assignment.functions();
  }

  void fuzz(byte[] bytes) {
    clock.fuzzerEnded();
    for (int i = 0; i < DIRECTED_PER_CALL && !isDone(); i++) {
      byte[] directed = director.next();
      submit(directed);
      director.learn(directed, coverage);
    }
    edges.reset();
    MachineFunction function = isDone() ? null : submit(bytes);
    if (function == null) {
      return;
    }
    if (task.llc() != null) {
      guideWithoutCoverage(function);
    }
    director.learn(bytes, coverage);
    for (int i = 0; i < coverage.firedCount(); i++) {
      if (coverage.hits(coverage.firedId(i)) < COMMON_RULE_HITS) {
        signal(coverage.firedId(i) % RULE_IDS);
      }
    }
  }

  /** Nothing in llc is instrumented, so our rules and the function's shape stand in for it. */
  private void guideWithoutCoverage(MachineFunction function) {
    builtIn.compileInline(function);
    BitSet features = Features.of(function);
    for (int i = features.nextSetBit(0); i >= 0; i = features.nextSetBit(i + 1)) {
      signal(RULE_IDS + i % FEATURE_IDS);
    }
  }

  private static void signal(int id) {
    Jazzer.maximize(0, 0, 1, 2, id);
  }

  /** Returns the function unless it was skipped. */
  private @Nullable MachineFunction submit(byte[] bytes) {
    coverage.startFunction();
    MachineFunction function = generator.generate(bytes);
    long fingerprint = Features.fingerprint(function);
    Tally.Skip skip = sieve.reasonToSkip(function, fingerprint);
    clock.generatorEnded();
    if (skip != null) {
      tally.skips[skip.ordinal()]++;
      return null;
    }
    current.set(bytes);
    oracle.submit(
        new Case(task.platform(), function),
        verdict -> record(bytes, function, fingerprint, verdict));
    current.clear();
    // Closing the batch before the oracle would keeps its work off the last input's account.
    if (++submitted % (oracle.backend().batchSize() - 1) == 0) {
      oracle.flush();
      if (!failures.isEmpty() || System.nanoTime() - reportedAt > REPORT_NANOS) {
        report(false);
      }
    }
    clock.oracleEnded();
    return function;
  }

  private void record(byte[] bytes, MachineFunction function, long fingerprint, Verdict verdict) {
    tally.count(function, fingerprint, verdict);
    steering.learn(function, verdict);
    if (verdict.kind().isFailure()) {
      failures.add(Wire.Sighting.of(bytes, verdict));
    }
    if (task.reportsInputs()) {
      inputs.add(bytes);
    }
  }

  void finish() {
    try (oracle) {
      oracle.flush();
      report(true);
    }
  }

  private void report(boolean last) {
    tally.executions = oracle.executions() - reportedExecutions;
    reportedExecutions = oracle.executions();
    for (int id = 0; id < ruleCount; id++) {
      if (coverage.hits(id) > 0) {
        tally.firedRules.add(id);
      }
    }
    clock.report(oracle, tally.cpuNanos);
    campaign.accept(new Wire.Report(tally, List.copyOf(failures), List.copyOf(inputs), last, null));
    tally = new Tally();
    failures.clear();
    inputs.clear();
    reportedAt = System.nanoTime();
  }
}
