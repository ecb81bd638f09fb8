package dev.miracle.fuzz.campaign;

import com.code_intelligence.jazzer.api.Jazzer;
import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.generator.Director;
import dev.miracle.fuzz.generator.Explorer;
import dev.miracle.fuzz.generator.Generator;
import dev.miracle.oracle.backend.Backend;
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
import java.util.Comparator;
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

  /** Generating many functions and then compiling them keeps each stage's code in the caches. */
  private static final int CALLS_PER_ROUND = 16;

  /** For llc, which costs as much as generating thirty functions, the best of this many is sent. */
  private static final int CANDIDATES = 6;

  /** Batches double from this size, so that even a short run on a busy machine has verdicts. */
  private static final int FIRST_BATCH = 32;

  /** A function that is worth compiling, and what it came from. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Drawn(byte[] bytes, Specimen specimen, boolean novel) {
    MachineFunction function() {
      return specimen.function();
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Candidate(byte[] bytes, MachineFunction function, double novelty) {}

  private final Wire.Assignment assignment;
  private final Wire.Task task;
  private final Consumer<Wire.Report> campaign;
  private final Generator generator;

  private final Sieve sieve;
  private final RuleCoverage coverage;
  private final int ruleCount;
  private final BuiltInBackend builtIn;
  private final Oracle oracle;
  private final CurrentInput current;
  private final Director director;
  private final @Nullable Explorer explorer;
  private final EdgeCounters edges = new EdgeCounters();
  private final List<Wire.Sighting> failures = new ArrayList<>();
  private final List<byte[]> inputs = new ArrayList<>();
  private final List<byte[]> batch = new ArrayList<>();
  private final CpuClock clock;
  private final PauseGate gate = new PauseGate();
  private int batchLimit = FIRST_BATCH;
  private int queued;
  private Tally tally = new Tally();
  private long calls;
  private long submitted;
  private long reportedExecutions;
  private long reportedAt;
  private volatile boolean stopping;

  FuzzLoop(Wire.Assignment assignment, Consumer<Wire.Report> campaign) throws IOException {
    this.assignment = assignment;
    this.campaign = campaign;
    task = assignment.task();

    Steering steering = new Steering();
    sieve = new Sieve(task.repertoire(), steering);
    assignment.avoid().forEach(words -> steering.avoid(BitSet.valueOf(words)));
    Selector selector =
        Selector.of(task.platform().machine(), task.ruleFiles().stream().map(Path::of).toList());
    generator = task.generator(selector.rules());
    coverage = new RuleCoverage(selector.rules());
    ruleCount = selector.rules().rules().size();
    builtIn = new BuiltInBackend(selector.withListener(coverage));
    Wire.Llc llc = task.llc();
    Backend backend = llc == null ? builtIn : Impatience.searching(LlcBackend.open(llc.options()));
    oracle = new Oracle(backend).withoutVerification();
    current = new CurrentInput(Path.of(assignment.folder()));
    director = new Director(generator, ~assignment.seed());
    explorer = llc == null ? null : new Explorer(assignment.seed());
    clock = new CpuClock();
  }

  /** May be called from any thread. */
  void obey(Wire.Order order) {
    if (order == Wire.Order.STOP) {
      stopping = true;
    }
    gate.set(order == Wire.Order.PAUSE && !stopping);
  }

  boolean isDone() {
    return stopping || submitted == assignment.functions();
  }

  void fuzz(byte[] bytes) {
    clock.fuzzerEnded();
    if (calls++ % CALLS_PER_ROUND == 0) {
      directRound();
    }
    edges.reset();
    Drawn drawn = isDone() ? null : draw(bytes);
    clock.generatorEnded();
    if (drawn == null) {
      return;
    }
    submit(drawn);
    if (task.llc() != null) {
      guideWithoutCoverage(drawn.specimen());
    }
    director.learn(bytes, coverage);
    for (int i = 0; i < coverage.firedCount(); i++) {
      if (coverage.hits(coverage.firedId(i)) < COMMON_RULE_HITS) {
        signal(coverage.firedId(i) % RULE_IDS);
      }
    }
  }

  private void directRound() {
    List<Drawn> round = new ArrayList<>();
    for (int i = 0; i < DIRECTED_PER_CALL * CALLS_PER_ROUND; i++) {
      if (submitted + round.size() == assignment.functions()) {
        break;
      }
      // Common opcodes have bugs too, in combinations that only the rules' patterns reach.
      Drawn drawn = explorer == null || i % 2 == 0 ? draw(director.next()) : mostNovel(explorer);
      if (drawn != null) {
        round.add(drawn);
      }
    }
    clock.generatorEnded();
    for (int i = 0; i < round.size() && !isDone(); i++) {
      submit(round.get(i));
      director.learn(round.get(i).bytes(), coverage);
    }
  }

  /** The sieve costs as much as the generator, so it sees only as many as it takes to pass one. */
  private @Nullable Drawn mostNovel(Explorer judge) {
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < CANDIDATES; i++) {
      byte[] bytes = judge.candidate();
      MachineFunction function = generator.generate(bytes);
      candidates.add(new Candidate(bytes, function, judge.novelty(function)));
    }
    candidates.sort(Comparator.comparingDouble(Candidate::novelty).reversed());
    Drawn best = null;
    for (int i = 0; i < CANDIDATES && best == null; i++) {
      best = sift(candidates.get(i).bytes(), candidates.get(i).function(), true);
    }
    return best;
  }

  /** Nothing in llc is instrumented, so our rules and the function's shape stand in for it. */
  private void guideWithoutCoverage(Specimen specimen) {
    builtIn.compileInline(specimen.function());
    BitSet features = specimen.features();
    for (int i = features.nextSetBit(0); i >= 0; i = features.nextSetBit(i + 1)) {
      signal(RULE_IDS + i % FEATURE_IDS);
    }
  }

  private static void signal(int id) {
    Jazzer.maximize(0, 0, 1, 2, id);
  }

  private @Nullable Drawn draw(byte[] bytes) {
    return sift(bytes, generator.generate(bytes), false);
  }

  /** Null for a function that is skipped. */
  private @Nullable Drawn sift(byte[] bytes, MachineFunction function, boolean novel) {
    Specimen specimen = new Specimen(function);
    Tally.Skip skip = sieve.reasonToSkip(specimen);
    if (skip != null) {
      tally.skips[skip.ordinal()]++;
      return null;
    }
    return new Drawn(bytes, specimen, novel);
  }

  private void submit(Drawn drawn) {
    if (explorer != null) {
      explorer.see(drawn.function());
    }
    coverage.startFunction();
    current.set(drawn.bytes());
    oracle.submit(new Case(task.platform(), drawn.function()), verdict -> record(drawn, verdict));
    current.clear();
    // Closing the batch before the oracle would keeps its work off the last input's account.
    submitted++;
    if (++queued == Math.min(batchLimit, oracle.backend().batchSize() - 1)) {
      batchLimit = 2 * queued;
      queued = 0;
      oracle.flush();
      if (!failures.isEmpty() || System.nanoTime() - reportedAt > REPORT_NANOS) {
        report(false);
      }
      batch.clear();
      gate.pass();
    }
    clock.oracleEnded();
  }

  private void record(Drawn drawn, Verdict verdict) {
    tally.count(drawn.function(), drawn.specimen().fingerprint(), verdict);
    sieve.learn(drawn.specimen(), verdict);
    if (explorer != null && drawn.novel()) {
      explorer.learn(drawn.bytes(), drawn.function(), verdict);
    }
    if (verdict.kind().isFailure() || verdict instanceof Verdict.OwnFault) {
      failures.add(Wire.Sighting.of(drawn.bytes(), batch.size(), verdict));
    }
    if (task.llc() != null
        && !(verdict instanceof Verdict.Crash || verdict instanceof Verdict.Hang)) {
      batch.add(drawn.bytes());
    }
    if (task.reportsInputs()) {
      inputs.add(drawn.bytes());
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
    List<byte[]> beside = failures.isEmpty() ? List.of() : List.copyOf(batch);
    campaign.accept(
        new Wire.Report(tally, List.copyOf(failures), beside, List.copyOf(inputs), last, null));
    tally = new Tally();
    failures.clear();
    inputs.clear();
    reportedAt = System.nanoTime();
  }
}
