package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.run.QemuProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.mir.verify.Violation;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives verdicts on the code of one backend. An oracle and those derived from it share their QEMU
 * processes, and belong to one thread.
 */
public final class Oracle implements AutoCloseable {
  /** Where the oracle's CPU time goes. */
  public enum Stage {
    INTERPRET,
    COMPILE,
    EXECUTE
  }

  /**
   * How many functions QEMU gets at once. A batch is interpreted in such parts, once it is
   * compiled, so that its expected results die young.
   */
  private static final int RUN_SIZE = 128;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** What derived oracles share. */
  private static final class Bench {
    final Emulators emulators = new Emulators();
    final long[] nanos = new long[Stage.values().length];
    long executions;
    long batches;
    volatile boolean cancelled;
  }

  /** A case on its way to a verdict. */
  private static final class Pending {
    final Case subject;
    final Consumer<Verdict> receiver;
    final boolean generatesInputs;
    @Nullable Expectation expectation;
    @Nullable Compilation compilation;
    @Nullable Verdict verdict;

    Pending(Case subject, boolean generatesInputs, Consumer<Verdict> receiver) {
      this.subject = subject;
      this.generatesInputs = generatesInputs;
      this.receiver = receiver;
    }

    Expectation expectation() {
      if (expectation == null) {
        expectation = new Expectation(subject, generatesInputs);
      }
      return expectation;
    }

    /** False if the interpreter throws, which must not cost the other cases their verdicts. */
    boolean interpret() {
      try {
        expectation();
      } catch (RuntimeException | StackOverflowError e) {
        verdict = Verdict.OwnFault.of(e);
      }
      return expectation != null;
    }
  }

  private final Backend backend;
  private final Bench bench;
  private final boolean verifies;
  private final boolean generatesInputs;
  private List<Pending> queue = new ArrayList<>();
  private long mark;

  public Oracle(Backend backend) {
    this(backend, new Bench(), true, true);
  }

  private Oracle(Backend backend, Bench bench, boolean verifies, boolean generatesInputs) {
    this.backend = backend;
    this.bench = bench;
    this.verifies = verifies;
    this.generatesInputs = generatesInputs;
  }

  /** The first line that the target's QEMU prints for {@code --version}. */
  public static String qemuVersion(Target target) {
    return QemuProgram.version(target);
  }

  public Backend backend() {
    return backend;
  }

  public Oracle with(Backend other) {
    return new Oracle(other, bench, verifies, generatesInputs);
  }

  /** For functions that are known to be valid. */
  public Oracle withoutVerification() {
    return new Oracle(backend, bench, false, generatesInputs);
  }

  /** Adds no inputs to a case that states some. */
  public Oracle statedInputsOnly() {
    return new Oracle(backend, bench, verifies, false);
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

  /**
   * Queues a case, whose verdict arrives when the batch is full or flushed. The built-in selector
   * compiles it within this call, so that a fuzzer can credit the coverage to the right input.
   */
  public void submit(Case subject, Consumer<Verdict> receiver) {
    Pending pending = prepare(subject, receiver);
    if (pending.verdict == null && backend instanceof BuiltInBackend builtIn) {
      pending.compilation = builtIn.compileInline(subject.target(), subject.function());
      charge(Stage.COMPILE);
    }
    queue.add(pending);
    if (queue.size() >= backend.batchSize()) {
      flush();
    }
  }

  public void flush() {
    List<Pending> batch = queue;
    queue = new ArrayList<>();
    finish(batch);
  }

  /** How many calls of compiled code have been judged. */
  public long executions() {
    return bench.executions;
  }

  /** How many batches have been judged. Each takes at least one run of the compiler. */
  public long batches() {
    return bench.batches;
  }

  /** The CPU time so far: that of the calling thread, of QEMU and of an external compiler. */
  public Map<Stage, Duration> times() {
    Map<Stage, Duration> times = new EnumMap<>(Stage.class);
    for (Stage stage : Stage.values()) {
      times.put(stage, Duration.ofNanos(bench.nanos[stage.ordinal()]));
    }
    times.merge(Stage.EXECUTE, bench.emulators.cpuTime(), Duration::plus);
    return times;
  }

  /** From any thread: the next batch of this oracle or a derived one throws in place of running. */
  public void cancel() {
    bench.cancelled = true;
  }

  /** Ends QEMU. Cases that are still queued get no verdict. */
  @Override
  public void close() {
    bench.emulators.close();
  }

  private Pending prepare(Case subject, Consumer<Verdict> receiver) {
    mark = THREADS.getCurrentThreadCpuTime();
    Pending pending = new Pending(subject, generatesInputs || subject.inputs().isEmpty(), receiver);
    List<Violation> violations = verifies ? Verifier.verify(subject.function()) : List.of();
    if (!violations.isEmpty()) {
      Violation first = violations.get(0);
      String where = first.line() > 0 ? "line " + first.line() + ":" + first.column() + ": " : "";
      pending.verdict = new Verdict.Invalid(where + first.message());
    } else if (!subject.inputs().isEmpty() && pending.interpret()) {
      pending.verdict = pending.expectation().contradiction();
      charge(Stage.INTERPRET);
    }
    return pending;
  }

  private void finish(List<Pending> batch) {
    if (bench.cancelled) {
      throw new CancellationException();
    }
    bench.batches++;
    mark = THREADS.getCurrentThreadCpuTime();
    for (Target target : Target.values()) {
      List<Pending> open =
          batch.stream().filter(p -> p.verdict == null && p.subject.target() == target).toList();
      IdentityHashMap<Neighbours, List<Pending>> accompanied = new IdentityHashMap<>();
      open.stream()
          .filter(pending -> !pending.subject.neighbours().isEmpty())
          .forEach(
              pending ->
                  accompanied
                      .computeIfAbsent(pending.subject.neighbours(), unused -> new ArrayList<>())
                      .add(pending));
      accompanied.forEach((neighbours, alike) -> compileAmong(target, neighbours, alike));
      compile(target, open.stream().filter(pending -> pending.compilation == null).toList());
      for (int from = 0; from < open.size(); from += RUN_SIZE) {
        execute(target, open.subList(from, Math.min(open.size(), from + RUN_SIZE)));
      }
    }
    batch.forEach(pending -> pending.receiver.accept(Objects.requireNonNull(pending.verdict)));
  }

  private void compile(Target target, List<Pending> batch) {
    if (batch.isEmpty()) {
      return;
    }
    Duration before = Subprocess.cpuTimeSoFar();
    List<MachineFunction> functions = batch.stream().map(each -> each.subject.function()).toList();
    List<Compilation> results =
        backend instanceof BuiltInBackend builtIn && target.obstacle().isEmpty()
            ? builtIn.compile(target, functions, () -> interpret(batch))
            : backend.compile(target, functions);
    for (int i = 0; i < batch.size(); i++) {
      batch.get(i).compilation = results.get(i);
    }
    bench.nanos[Stage.COMPILE.ordinal()] += Subprocess.cpuTimeSoFar().minus(before).toNanos();
    charge(Stage.COMPILE);
  }

  /** Variants of one case share a run, which is near enough to sift them. */
  private void compileAmong(Target target, Neighbours others, List<Pending> alike) {
    if (alike.size() == 1) {
      Pending only = alike.get(0);
      only.compilation = backend.compileAmong(target, only.subject.function(), others);
      return;
    }
    List<MachineFunction> run = new ArrayList<>(others.before());
    alike.forEach(pending -> run.add(pending.subject.function()));
    run.addAll(others.after());
    List<Compilation> results = backend.compile(target, run);
    for (int i = 0; i < alike.size(); i++) {
      alike.get(i).compilation = results.get(others.before().size() + i);
    }
  }

  private void interpret(List<Pending> batch) {
    charge(Stage.COMPILE);
    batch.forEach(Pending::interpret);
    charge(Stage.INTERPRET);
  }

  private void execute(Target target, List<Pending> batch) {
    List<Pending> running = new ArrayList<>();
    List<GuestJob> jobs = new ArrayList<>();
    for (Pending pending : batch) {
      if (!(pending.compilation instanceof Compilation.Code code)) {
        pending.verdict = withoutCode(Objects.requireNonNull(pending.compilation));
      } else if (target.obstacle().isPresent()) {
        pending.verdict = new Verdict.Unsupported(target.obstacle().get());
      } else if (pending.interpret() && pending.expectation().hasInputsToRun()) {
        running.add(pending);
        jobs.add(pending.expectation().job(code.code()));
      } else if (pending.verdict == null) {
        pending.verdict = pending.expectation().verdict(backend, code.code(), List.of());
      }
    }
    charge(Stage.INTERPRET);
    if (jobs.isEmpty()) {
      return;
    }
    List<MachineFunction> functions = running.stream().map(it -> it.subject.function()).toList();
    List<List<CallResult>> results = bench.emulators.run(backend, target, functions, jobs);
    for (int i = 0; i < running.size(); i++) {
      Verdict verdict =
          running.get(i).expectation().verdict(backend, jobs.get(i).code(), results.get(i));
      running.get(i).verdict = verdict;
      running.get(i).expectation = null;
      bench.executions += verdict instanceof Verdict.Unsupported ? 0 : results.get(i).size();
    }
    charge(Stage.EXECUTE);
  }

  private static Verdict withoutCode(Compilation failure) {
    if (failure instanceof Compilation.Crash crash) {
      return new Verdict.Crash(crash.pass(), crash.signature(), crash.log());
    }
    if (failure instanceof Compilation.Hang hang) {
      return new Verdict.Hang(hang.pass(), hang.limit());
    }
    return new Verdict.Unsupported(((Compilation.Unsupported) failure).reason());
  }

  private void charge(Stage stage) {
    long now = THREADS.getCurrentThreadCpuTime();
    bench.nanos[stage.ordinal()] += now - mark;
    mark = now;
  }
}
