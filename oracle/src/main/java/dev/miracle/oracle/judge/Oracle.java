package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.StageClock.Stage;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.run.QemuProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.mir.verify.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Gives verdicts on the code of one backend. An oracle and those derived from it share their QEMU
 * processes, and belong to one thread.
 */
public final class Oracle implements AutoCloseable {
  /** What derived oracles share. */
  private static final class Shared {
    final StageClock clock = new StageClock();
    final CaseRunner runner = new CaseRunner(clock);
    final Map<String, Optional<MachineIntrinsics>> intrinsics = new HashMap<>();
    long batches;
    volatile boolean cancelled;
  }

  private final Backend backend;
  private final CaseCompiler compiler;
  private final Shared shared;
  private final boolean verifies;
  private final InputBudget budget;
  private List<PendingCase> queue = new ArrayList<>();

  public Oracle(Backend backend) {
    this(backend, new Shared(), true, InputBudget.QUICK);
  }

  private Oracle(Backend backend, Shared shared, boolean verifies, InputBudget budget) {
    this.backend = backend;
    compiler = new CaseCompiler(backend, shared.clock);
    this.shared = shared;
    this.verifies = verifies;
    this.budget = budget;
  }

  /** The first line that the target's QEMU prints for {@code --version}. */
  public static String qemuVersion(Target target) {
    return QemuProgram.version(InstalledGuests.plain(target));
  }

  public Backend backend() {
    return backend;
  }

  public Oracle with(Backend other) {
    return new Oracle(other, shared, verifies, budget);
  }

  /** For functions that are known to be valid. */
  public Oracle withoutVerification() {
    return new Oracle(backend, shared, false, budget);
  }

  /** Adds no inputs to a case that states some. */
  public Oracle statedInputsOnly() {
    return new Oracle(backend, shared, verifies, InputBudget.NONE);
  }

  public Oracle withInputs(InputBudget other) {
    return new Oracle(backend, shared, verifies, other);
  }

  /** A regression case in MIR comes with the input that matters. */
  private InputBudget budgetFor(Case subject) {
    boolean isQuick =
        subject.inputs().isEmpty()
            ? budget.equals(InputBudget.NONE)
            : budget.equals(InputBudget.THOROUGH) && subject.program() instanceof MirProgram;
    return isQuick ? InputBudget.QUICK : budget;
  }

  public Verdict judge(Case subject) {
    return judge(List.of(subject)).get(0);
  }

  /** One verdict for each case, in order. */
  public List<Verdict> judge(List<Case> cases) {
    List<Verdict> verdicts = new ArrayList<>(cases.size());
    for (int from = 0; from < cases.size(); from += backend.batchSize()) {
      int to = Math.min(cases.size(), from + backend.batchSize());
      finish(cases.subList(from, to).stream().map(each -> prepare(each, verdicts::add)).toList());
    }
    return verdicts;
  }

  /** As {@link #judge(List)}, for cases that have been compiled already. */
  public List<Verdict> judgeCompiled(List<Case> cases, List<Compilation> compilations) {
    List<Verdict> verdicts = new ArrayList<>(cases.size());
    List<PendingCase> batch = cases.stream().map(each -> prepare(each, verdicts::add)).toList();
    for (int i = 0; i < batch.size(); i++) {
      batch.get(i).compilation = compilations.get(i);
    }
    finish(batch);
    return verdicts;
  }

  /**
   * Queues a case, whose verdict arrives when the batch is full or flushed. An inline compiler
   * takes it within this call, so that a fuzzer can credit the coverage to the right input.
   *
   * @param inputs asked when the case is interpreted. With llc that is after its compilation, so
   *     the answer may depend on the coverage
   */
  public void submit(Case subject, Supplier<InputBudget> inputs, Consumer<Verdict> receiver) {
    PendingCase pending = prepare(subject, inputs, receiver);
    pending.isJudgedOnce = true;
    if (pending.isOpen()) {
      compiler.compileInline(pending);
    }
    queue.add(pending);
    if (queue.size() >= backend.batchSize()) {
      flush();
    }
  }

  public void flush() {
    List<PendingCase> batch = queue;
    queue = new ArrayList<>();
    finish(batch);
  }

  /** How many calls of compiled code have been judged. */
  public long executions() {
    return shared.runner.executions();
  }

  /** How many batches have been judged. Each takes at least one run of the compiler. */
  public long batches() {
    return shared.batches;
  }

  /** The CPU time so far: that of the calling thread, of QEMU and of an external compiler. */
  public Map<Stage, Duration> times() {
    Map<Stage, Duration> times = shared.clock.times();
    times.merge(Stage.EXECUTE, shared.runner.emulatorCpuTime(), Duration::plus);
    for (Optional<MachineIntrinsics> each : shared.intrinsics.values()) {
      each.ifPresent(it -> times.merge(Stage.INTERPRET, it.childCpuTime(), Duration::plus));
    }
    return times;
  }

  /** From any thread: the next batch of this oracle or a derived one throws in place of running. */
  public void cancel() {
    shared.cancelled = true;
  }

  /** Ends QEMU. Cases that are still queued get no verdict. */
  @Override
  public void close() {
    shared.runner.close();
    shared.intrinsics.values().forEach(it -> it.ifPresent(MachineIntrinsics::close));
  }

  /** Lets a case with target intrinsics be lowered before it is judged. */
  public void giveIntrinsicsMeaning(Case subject) {
    if (subject.program() instanceof IrProgram program) {
      shared
          .intrinsics
          .computeIfAbsent(
              backend.version(), unused -> backend.forIntrinsics().map(MachineIntrinsics::new))
          .ifPresent(program.source().intrinsics()::learnFrom);
    }
  }

  private PendingCase prepare(Case subject, Consumer<Verdict> receiver) {
    return prepare(subject, () -> budgetFor(subject), receiver);
  }

  private PendingCase prepare(
      Case subject, Supplier<InputBudget> inputs, Consumer<Verdict> receiver) {
    shared.clock.start();
    giveIntrinsicsMeaning(subject);
    PendingCase pending = new PendingCase(subject, atFirstLength(subject), inputs, receiver);
    List<Violation> violations =
        verifies && subject.program() instanceof MirProgram
            ? Verifier.verify(subject.function())
            : List.of();
    if (!violations.isEmpty()) {
      Violation first = violations.get(0);
      String where = first.line() > 0 ? "line " + first.line() + ":" + first.column() + ": " : "";
      pending.decide(new Verdict.Invalid(where + first.message()));
    } else if (!subject.inputs().isEmpty() && pending.interpret()) {
      Optional.ofNullable(pending.expectation().contradiction()).ifPresent(pending::decide);
      shared.clock.charge(Stage.INTERPRET);
    }
    return pending;
  }

  private Case atFirstLength(Case subject) {
    try {
      return subject.withVectorBits(LengthRuns.first(backend, subject));
    } catch (UnsupportedException noLength) {
      // It is still compiled, and the interpreter gives the reason.
      return subject;
    }
  }

  private void decide(Target target, List<PendingCase> cases) {
    cases.forEach(each -> each.keepsWrongRuns = !backend.baselines().isEmpty());
    shared.runner.decide(backend, target, cases);
    compareWithBaselines(
        target,
        cases.stream()
            .filter(each -> each.keepsWrongRuns && each.verdict().kind().isFailure())
            .toList());
  }

  /** The shortest first, until one fails. */
  private void decideAtFurtherLengths(Target target, List<PendingCase> cases) {
    SortedMap<Integer, List<PendingCase>> byLength = new TreeMap<>();
    for (PendingCase each : cases) {
      LengthRuns.further(backend, each)
          .forEach(bits -> byLength.computeIfAbsent(bits, unused -> new ArrayList<>()).add(each));
    }
    byLength.forEach(
        (bits, own) -> {
          List<PendingCase> repeats =
              own.stream()
                  .filter(each -> !each.verdict().kind().isFailure())
                  .map(each -> each.repeatAt(bits))
                  .toList();
          decide(target, repeats);
          repeats.forEach(PendingCase::deliver);
        });
  }

  private void compareWithBaselines(Target target, List<PendingCase> failed) {
    List<List<PendingCase>> twins = new ArrayList<>();
    for (Backend baseline : failed.isEmpty() ? List.<Backend>of() : backend.baselines()) {
      List<PendingCase> own = failed.stream().map(PendingCase::twin).toList();
      new CaseCompiler(baseline, shared.clock).compile(target, own);
      shared.runner.decide(baseline, target, own);
      twins.add(own);
    }
    for (int i = 0; i < failed.size(); i++) {
      int index = i;
      failed
          .get(i)
          .decide(
              BaselineCheck.of(failed.get(i), twins.stream().map(own -> own.get(index)).toList()));
    }
  }

  private void finish(List<PendingCase> batch) {
    if (shared.cancelled) {
      throw new CancellationException();
    }
    shared.batches++;
    shared.clock.start();
    Map<Target, List<PendingCase>> byTarget =
        batch.stream()
            .filter(PendingCase::isOpen)
            .collect(
                Collectors.groupingBy(
                    each -> each.subject.target(), LinkedHashMap::new, Collectors.toList()));
    byTarget.forEach(
        (target, cases) -> {
          compiler.compile(target, cases);
          decide(target, cases);
          decideAtFurtherLengths(target, cases);
        });
    batch.forEach(PendingCase::deliver);
  }
}
