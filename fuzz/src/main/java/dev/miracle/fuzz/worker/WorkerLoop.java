package dev.miracle.fuzz.worker;

import com.code_intelligence.jazzer.api.Jazzer;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.search.CoverageSettings;
import dev.miracle.fuzz.search.DrawnFunction;
import dev.miracle.fuzz.search.Feedback;
import dev.miracle.fuzz.search.FrequentBugFilter;
import dev.miracle.fuzz.search.FunctionFilter;
import dev.miracle.fuzz.search.FunctionSource;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.search.Search;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.backend.Optimizer;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.rules.RuleCoverage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a worker does in each of Jazzer's calls: it takes functions from the search to the oracle.
 */
final class WorkerLoop {
  /** A call from Jazzer costs about as much as a function, and it cannot aim at a rule. */
  private static final int SCHEDULED_PER_CALL = 7;

  /** Generating many functions and then compiling them keeps each stage's code in the caches. */
  private static final int CALLS_PER_ROUND = 16;

  /** Half of all bugs first show in one of the few functions that reach new code. */
  private static final int INPUTS_FOR_NEW_CODE = 64;

  private final WorkerProtocol.Task task;
  private final Backend backend;
  private final @Nullable Optimizer optimizer;
  private final ProgramGenerator generator;
  private final FunctionSource source;
  private final Search search;
  private final Oracle oracle;
  private final BatchSizes batches;
  private final WorkerReporter reporter;
  private final CurrentInput current;
  private final StageTimer timer;
  private final @Nullable CorpusKeeper corpus;
  private final boolean steers;
  private final LateFeedback lateFeedback;
  private final JazzerEdgeCounters edges = new JazzerEdgeCounters();
  private final PauseGate gate = new PauseGate();
  private final FrequentBugFilter bugs = new FrequentBugFilter();
  private final Queue<BitSet> toAvoid = new ConcurrentLinkedQueue<>();
  private final List<DrawnFunction> toOptimize = new ArrayList<>();
  private Target mirTarget;
  private long calls;
  private long remaining;
  private volatile boolean stopping;

  WorkerLoop(WorkerProtocol.Assignment assignment, Consumer<WorkerProtocol.Report> campaign)
      throws IOException {
    task = assignment.task();
    Target guide = task.target().guide();
    remaining = assignment.functions();
    WorkerBackends backends =
        WorkerBackends.of(guide, task.ruleFiles().stream().map(Path::of).toList());
    RuleCoverage coverage = backends.coverage();
    Path folder = Path.of(assignment.folder());
    CoverageSettings coverageSettings = assignment.job().coverageSettings();
    CorpusKeeper keeper =
        coverageSettings == null
            ? null
            : new CorpusKeeper(coverageSettings, task.target(), WorkerLauncher.scratch(folder));
    corpus = keeper;
    steers = assignment.job().steers();
    lateFeedback = new LateFeedback(WorkerLauncher.inputs(folder));
    Backend plain = backends.underTest(task.backend());
    backend = keeper == null ? plain : plain.covering(keeper.coverage);
    optimizer = backend.optimizer().orElse(null);
    generator = task.generator(backends.rules(), backend);
    oracle = new Oracle(backend).withoutVerification();
    batches = new BatchSizes(backend, generator.has(SourceLanguage.IR));
    current = new CurrentInput(folder);
    timer = new StageTimer();
    int rules = backends.rules().rules().size();
    reporter =
        new WorkerReporter(
            campaign,
            oracle,
            timer,
            () -> IntStream.range(0, rules).filter(id -> coverage.hits(id) > 0),
            () -> keeper == null ? new int[0] : keeper.coverage.takeNews(),
            assignment.job().sampleOdds());
    source =
        new FunctionSource(generator, filter(assignment), reporter::countSkip, assignment.seed());
    mirTarget = task.mirTarget(backend, source.batch());
    search = search(assignment, backends);
  }

  private Search search(WorkerProtocol.Assignment assignment, WorkerBackends backends) {
    long seed = assignment.seed();
    if (task.isInstrumented()) {
      return Search.byRules(
          source, Feedback.ofRules(backends.coverage(), WorkerLoop::signal), seed);
    }
    InlineCompiler standIn = backends.builtIn().inline().orElseThrow();
    Target guide = task.target().guide();
    Feedback feedback =
        Feedback.ofStandIns(
            backends.coverage(),
            WorkerLoop::signal,
            function -> standIn.compileInline(guide, function));
    if (corpus == null || !steers) {
      return Search.byNovelty(source, feedback, seed);
    }
    // With --seeds-only, each function has to stem from one of today's seeds.
    return Search.byCorpus(
        source, feedback, task.sources().fresh().isEmpty() ? List.of() : corpus.files(), seed);
  }

  private FunctionFilter filter(WorkerProtocol.Assignment assignment) {
    assignment.avoid().forEach(words -> bugs.avoid(BitSet.valueOf(words)));
    return new FunctionFilter(assignment.task().supported(), bugs);
  }

  private static void signal(int id) {
    Jazzer.maximize(0, 0, 1, 2, id);
  }

  /** May be called from any thread. */
  void obey(WorkerProtocol.Order order) {
    if (order == WorkerProtocol.Order.STOP) {
      stopping = true;
    }
    gate.set(order == WorkerProtocol.Order.PAUSE && !stopping);
  }

  /** May be called from any thread. */
  void avoid(WorkerProtocol.Avoidance bug) {
    toAvoid.add(BitSet.valueOf(bug.features()));
  }

  boolean isDone() {
    return stopping || remaining == 0;
  }

  void fuzz(byte[] bytes) {
    if (steers && lateFeedback.credits(bytes)) {
      return;
    }
    timer.fuzzerEnded();
    if (calls++ % CALLS_PER_ROUND == 0) {
      // IR is made for one batch, whose flags and seeds the next need not have.
      long most =
          generator.has(SourceLanguage.IR) ? Math.min(remaining, batches.room()) : remaining;
      submitAll(search.schedule(SCHEDULED_PER_CALL * CALLS_PER_ROUND, most));
    }
    edges.reset();
    if (!isDone()) {
      submitAll(search.draw(bytes).map(List::of).orElse(List.of()));
    }
  }

  private void submitAll(List<DrawnFunction> functions) {
    timer.generatorEnded();
    for (int i = 0; i < functions.size() && !isDone(); i++) {
      search.submit(functions.get(i), this::queue);
    }
  }

  private void queue(DrawnFunction drawn) {
    if (optimizer != null && generator.isOptimizedFirst(drawn)) {
      toOptimize.add(drawn);
    } else {
      submit(drawn);
    }
    remaining--;
    if (batches.add()) {
      flush();
      reporter.endBatch();
      source.startBatch();
      mirTarget = task.mirTarget(backend, source.batch());
      gate.pass();
      Stream.generate(toAvoid::poll).takeWhile(Objects::nonNull).forEach(bugs::avoidAgain);
    }
    timer.oracleEnded();
  }

  private void submit(DrawnFunction drawn) {
    // The bytes of an edit mean another function without its parent.
    if (drawn.lineage() == null) {
      current.set(drawn.bytes());
    }
    Case subject = drawn.generated().on(mirTarget);
    oracle.submit(
        subject,
        () -> inputsFor(subject),
        verdict -> {
          reporter.record(drawn, subject.target(), verdict);
          search.learn(drawn, verdict);
          if (corpus != null) {
            corpus.offer(drawn, subject, verdict).ifPresent(file -> learnKept(drawn, file));
          }
        });
    current.clear();
  }

  private InputBudget inputsFor(Case subject) {
    boolean isFirst = steers && corpus != null && corpus.coverage.hasFirsts(subject.program());
    return new InputBudget.Quick(
        isFirst ? Math.max(task.inputs(), INPUTS_FOR_NEW_CODE) : task.inputs());
  }

  private void learnKept(DrawnFunction drawn, Path file) {
    search.learnKept(drawn, file);
    if (steers) {
      batches.countKept();
      if (drawn.lineage() == null) {
        lateFeedback.offer(drawn.bytes());
      }
    }
  }

  /** A function that {@code opt} does not hand back is compiled as it was generated. */
  private void flush() {
    if (optimizer != null && !toOptimize.isEmpty()) {
      timer.oracleEnded();
      Duration before = backend.childCpuTime();
      List<Optional<IrProgram>> results =
          optimizer.optimize(
              toOptimize.stream().map(drawn -> (IrProgram) drawn.generated().program()).toList());
      timer.optimizerEnded(backend.childCpuTime().minus(before));
      for (int i = 0; i < results.size(); i++) {
        DrawnFunction drawn = toOptimize.get(i);
        submit(
            results.get(i).filter(WorkerLoop::doesSomething).map(drawn::optimizedTo).orElse(drawn));
      }
      toOptimize.clear();
    }
    oracle.flush();
  }

  /** Of a function that no input defines, {@code opt} leaves nothing to compile. */
  private static boolean doesSomething(IrProgram optimized) {
    return optimized.definition().blocks().get(0).terminator().opcode() != IrOpcode.UNREACHABLE;
  }

  void finish() {
    try (oracle) {
      flush();
      reporter.send(/* last= */ true);
    }
  }
}
