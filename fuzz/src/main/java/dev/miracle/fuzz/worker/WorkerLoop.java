package dev.miracle.fuzz.worker;

import com.code_intelligence.jazzer.api.Jazzer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.search.FrequentBugFilter;
import dev.miracle.fuzz.search.FunctionFilter;
import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.fuzz.search.NoveltyScheduler;
import dev.miracle.fuzz.search.RareRuleScheduler;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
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
final class WorkerLoop {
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
  private record Drawn(byte[] bytes, GeneratedFunction generated, boolean novel) {
    MachineFunction function() {
      return generated.function();
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Candidate(byte[] bytes, MachineFunction function, double novelty) {}

  private final WorkerProtocol.Assignment assignment;
  private final WorkerProtocol.Task task;
  private final Consumer<WorkerProtocol.Report> campaign;
  private final Generator generator;

  private final FunctionFilter filter;
  private final RuleCoverage coverage;
  private final int ruleCount;
  private final BuiltInBackend builtIn;
  private final Oracle oracle;
  private final CurrentInput current;
  private final RareRuleScheduler rareRules;
  private final @Nullable NoveltyScheduler explorer;
  private final JazzerEdgeCounters edges = new JazzerEdgeCounters();
  private final List<WorkerProtocol.Sighting> failures = new ArrayList<>();
  private final List<byte[]> inputs = new ArrayList<>();
  private final List<byte[]> batch = new ArrayList<>();
  private final StageTimer clock;
  private final PauseGate gate = new PauseGate();
  private int batchLimit = FIRST_BATCH;
  private int queued;
  private SearchCounts counts = new SearchCounts();
  private long calls;
  private long submitted;
  private long reportedExecutions;
  private long reportedAt;
  private volatile boolean stopping;

  WorkerLoop(WorkerProtocol.Assignment assignment, Consumer<WorkerProtocol.Report> campaign)
      throws IOException {
    this.assignment = assignment;
    this.campaign = campaign;
    task = assignment.task();

    FrequentBugFilter bugFilter = new FrequentBugFilter();
    filter = new FunctionFilter(task.supported(), bugFilter);
    assignment.avoid().forEach(words -> bugFilter.avoid(BitSet.valueOf(words)));
    Selector selector =
        Selector.of(task.target().machine(), task.ruleFiles().stream().map(Path::of).toList());
    generator = task.generator(selector.rules());
    coverage = new RuleCoverage(selector.rules());
    ruleCount = selector.rules().rules().size();
    builtIn = new BuiltInBackend(selector.withListener(coverage));
    WorkerProtocol.Llc llc = task.llc();
    Backend backend = llc == null ? builtIn : Timeouts.searching(LlcBackend.open(llc.options()));
    oracle = new Oracle(backend).withoutVerification();
    current = new CurrentInput(Path.of(assignment.folder()));
    rareRules = new RareRuleScheduler(generator, ~assignment.seed());
    explorer = llc == null ? null : new NoveltyScheduler(assignment.seed());
    clock = new StageTimer();
  }

  /** May be called from any thread. */
  void obey(WorkerProtocol.Order order) {
    if (order == WorkerProtocol.Order.STOP) {
      stopping = true;
    }
    gate.set(order == WorkerProtocol.Order.PAUSE && !stopping);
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
      guideWithoutCoverage(drawn.generated());
    }
    rareRules.learn(bytes, coverage);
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
      Drawn drawn = explorer == null || i % 2 == 0 ? draw(rareRules.next()) : mostNovel(explorer);
      if (drawn != null) {
        round.add(drawn);
      }
    }
    clock.generatorEnded();
    for (int i = 0; i < round.size() && !isDone(); i++) {
      submit(round.get(i));
      rareRules.learn(round.get(i).bytes(), coverage);
    }
  }

  /** The sieve costs as much as the generator, so it sees only as many as it takes to pass one. */
  private @Nullable Drawn mostNovel(NoveltyScheduler judge) {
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
  private void guideWithoutCoverage(GeneratedFunction generated) {
    builtIn.compileInline(generated.function());
    BitSet features = generated.features();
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
    GeneratedFunction generated = new GeneratedFunction(function);
    SearchCounts.Skip skip = filter.reasonToSkip(generated);
    if (skip != null) {
      counts.skips[skip.ordinal()]++;
      return null;
    }
    return new Drawn(bytes, generated, novel);
  }

  private void submit(Drawn drawn) {
    if (explorer != null) {
      explorer.see(drawn.function());
    }
    coverage.startFunction();
    current.set(drawn.bytes());
    oracle.submit(new Case(task.target(), drawn.function()), verdict -> record(drawn, verdict));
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
    counts.count(drawn.function(), drawn.generated().fingerprint(), verdict);
    filter.learn(drawn.generated(), verdict);
    if (explorer != null && drawn.novel()) {
      explorer.learn(drawn.bytes(), drawn.function(), verdict);
    }
    if (verdict.kind().isFailure() || verdict instanceof Verdict.OwnFault) {
      failures.add(WorkerProtocol.Sighting.of(drawn.bytes(), batch.size(), verdict));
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
    counts.executions = oracle.executions() - reportedExecutions;
    reportedExecutions = oracle.executions();
    for (int id = 0; id < ruleCount; id++) {
      if (coverage.hits(id) > 0) {
        counts.firedRules.add(id);
      }
    }
    clock.report(oracle, counts.cpuNanos);
    List<byte[]> beside = failures.isEmpty() ? List.of() : List.copyOf(batch);
    campaign.accept(
        new WorkerProtocol.Report(
            counts, List.copyOf(failures), beside, List.copyOf(inputs), last, null));
    counts = new SearchCounts();
    failures.clear();
    inputs.clear();
    reportedAt = System.nanoTime();
  }
}
