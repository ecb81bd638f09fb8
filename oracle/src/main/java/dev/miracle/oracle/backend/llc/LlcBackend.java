package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.Optimizer;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.coverage.CodeMap;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Preload;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.process.UnpackedTools;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One {@code llc} program with one set of options. */
public final class LlcBackend implements Backend {
  private static final Duration USUAL_START_UP = Duration.ofMillis(30);

  /** A sample that hangs counts as taken, so there is no need to be sure that it does. */
  private static final Duration SURVEY_TIMEOUT = Duration.ofMillis(500);

  /** These let each function be linked with only what it reaches. */
  static final List<String> OWN_SECTIONS = List.of("-function-sections", "-data-sections");

  private final LlcProgram program;
  private final LlcOptions options;
  private final boolean forks;

  /** They keep their arguments, since a switch of this build means nothing to another. */
  private final List<LlcBackend> baselines;

  private final EarlierRuns earlierRuns = new EarlierRuns();
  private @Nullable Coverage coverage;

  private LlcBackend(
      LlcProgram program, LlcOptions options, boolean forks, List<LlcBackend> baselines) {
    this.baselines = baselines;
    this.program = program;
    this.options = options;
    this.forks = forks;
  }

  /**
   * Asks the program for its version.
   *
   * @throws EnvironmentException if it is missing, or is no llc that can be used
   */
  public static LlcBackend open(LlcOptions options) {
    return open(options, new CpuAccount());
  }

  static LlcBackend open(LlcOptions options, CpuAccount cpu) {
    List<LlcBackend> baselines =
        options.baselines().stream()
            .map(baseline -> open(options.withProgram(baseline), cpu))
            .toList();
    return new LlcBackend(
        new LlcProgram(options.program(), cpu), options, /* forks= */ true, baselines);
  }

  /** Like {@link #open}, but free for the same program. */
  public LlcBackend with(LlcOptions other) {
    if (!other.program().equals(options.program())
        || !other.baselines().equals(options.baselines())) {
      return open(other, program.cpu);
    }
    // Where the user's choice of level or selector changes, there is nothing to compare with.
    boolean isAlike =
        other.stated().equals(options.stated())
            && (other.opt() == options.opt() || !other.stated().contains(LlcOptions.Setting.OPT))
            && (other.isel() == options.isel()
                || !other.stated().contains(LlcOptions.Setting.ISEL));
    List<LlcBackend> kept =
        baselines.stream().map(it -> it.with(it.options.withTimeout(other.timeout()))).toList();
    return new LlcBackend(program, other, forks, isAlike ? kept : List.of());
  }

  LlcBackend withFlag(String flag) {
    return with(options.withArgument(flag));
  }

  LlcBackend unforked() {
    return new LlcBackend(program, options, /* forks= */ false, baselines);
  }

  LlcProgram program() {
    return program;
  }

  public LlcOptions options() {
    return options;
  }

  /** The release, such as 22. */
  public int major() {
    return program.major;
  }

  @Override
  public String version() {
    return program.version;
  }

  @Override
  public List<String> arguments() {
    return options.arguments();
  }

  @Override
  public Configuration configuration() {
    return new Configuration(
        program.name,
        program.release(),
        Integer.toString(options.opt()),
        options.isel().label(),
        options.stated().stream().map(Enum::name).sorted().toList(),
        options.baselines(),
        options.extraArguments(),
        options.timeout().toMillis(),
        options.settings());
  }

  @Override
  public LlcBackend forProgram(Program subject) {
    if (!(subject instanceof IrProgram ir)) {
      return this;
    }
    List<String> flags = LlcFlags.forIr(options, ir.source().flags());
    return with(
        new LlcOptions(
            options.program(),
            LlcFlags.level(flags),
            LlcFlags.selector(flags, ir.source().target()),
            options.stated(),
            options.extraArguments(),
            options.baselines(),
            options.timeout()));
  }

  @Override
  public Optional<Backend> forIntrinsics() {
    return Optional.of(new LlcBackend(program, LlcOptions.of(options.program()), forks, List.of()));
  }

  @Override
  public List<Backend> baselines() {
    return List.copyOf(baselines);
  }

  @Override
  public Backend withoutBaselines() {
    return baselines.isEmpty()
        ? this
        : new LlcBackend(program, options.withBaselines(List.of()), forks, List.of());
  }

  @Override
  public Optional<Optimizer> optimizer() {
    return InstalledTools.beside(program.name, "opt", program.major)
        .map(opt -> new OptProgram(opt, program));
  }

  @Override
  public CodeMap codeMap() {
    return CodeMap.of(program.name);
  }

  @Override
  public Backend covering(Coverage counting) {
    LlcBackend covered = new LlcBackend(program, options, forks, baselines);
    covered.coverage = counting;
    return covered;
  }

  @Override
  public SourceFormat sourceFormat() {
    return new LlcSourceFormat(program, options);
  }

  @Override
  public Pipeline pipeline(Target target) {
    return new LlcPipeline(this, target);
  }

  @Override
  public Listings listings(Target target) {
    return new LlcListings(this, target);
  }

  @Override
  public CrossCheckBackends crossCheckBackends() {
    return new LlcCrossCheckBackends(this);
  }

  /** An llc that is slow to start gets as many times more, up to the limit that it has. */
  @Override
  public Backend withTimeLimit(Duration limit) {
    Duration scaled = limit.multipliedBy(Math.max(1, program.startUp.dividedBy(USUAL_START_UP)));
    return with(options.withTimeout(Collections.min(List.of(scaled, options.timeout()))));
  }

  @Override
  public Optional<Backend> forSupportSurvey() {
    return Optional.of(with(options.withTimeout(SURVEY_TIMEOUT)));
  }

  @Override
  public Duration childCpuTime() {
    return program.cpu.total();
  }

  @Override
  public Optional<InlineCompiler> inline() {
    return Optional.empty();
  }

  @Override
  public int batchSize() {
    return 1000;
  }

  @Override
  public boolean isolatesFunctions() {
    return false;
  }

  @Override
  public CompiledBatch compileBatch(Target target, List<Program> functions, Runnable meanwhile) {
    List<BatchCompiler.Slot> slots = functions.stream().map(BatchCompiler.Slot::new).toList();
    Map<RunKind, List<List<BatchCompiler.Slot>>> groups = new LinkedHashMap<>();
    Function<Program, RunKind> kinds = RunKind.remembering(this);
    for (BatchCompiler.Slot slot : slots) {
      obstacle(target, slot.program())
          .ifPresentOrElse(
              slot::settle,
              () ->
                  join(
                      groups.computeIfAbsent(
                          kinds.apply(slot.program()), kind -> new ArrayList<>()),
                      slot));
    }
    CpuAccount cpu = new CpuAccount();
    groups.forEach(
        (kind, runs) ->
            runs.forEach(
                run -> new BatchCompiler(this, earlierRuns, target, kind, cpu).compile(run)));
    return new CompiledBatch(slots.stream().map(BatchCompiler.Slot::result).toList(), cpu.total());
  }

  /** The functions of a file come one after another, so the latest run is the likeliest. */
  private static void join(List<List<BatchCompiler.Slot>> runs, BatchCompiler.Slot slot) {
    for (int i = runs.size() - 1; i >= 0; i--) {
      if (RunKind.canShare(runs.get(i).get(0).program(), slot.program())) {
        runs.get(i).add(slot);
        return;
      }
    }
    runs.add(new ArrayList<>(List.of(slot)));
  }

  private Optional<Compilation> obstacle(Target target, Program subject) {
    return subject instanceof MirProgram mir
        ? program
            .targets
            .obstacle(target, options.extraArguments(), mir.function())
            .map(Compilation.Unsupported::new)
        : Optional.empty();
  }

  @Override
  public Compilation compileAmong(Target target, Program subject, Neighbours others) {
    RunKind kind = RunKind.of(subject, this);
    Neighbours alike =
        others.keeping(
            each -> RunKind.canShare(subject, each) && RunKind.of(each, this).equals(kind));
    return obstacle(target, subject)
        .orElseGet(
            () ->
                new BatchCompiler(this, earlierRuns, target, kind, new CpuAccount())
                    .compileAmong(subject, alike));
  }

  @Override
  public void requireProcessor(Target target) {
    program.targets.requireProcessor(target);
  }

  /**
   * The MIR or LLVM IR that llc is given for a program. One in MIR is called {@code f0} there.
   *
   * @throws UnsupportedException if it cannot be lifted
   */
  public String source(Target target, Program function) {
    LlcInput source = alone(target, function);
    if (!source.omitted().isEmpty()) {
      throw new UnsupportedException(source.omitted().values().iterator().next());
    }
    return source.text();
  }

  /**
   * The command that reads {@link #source} from standard input. It names no output, and works in a
   * shell too.
   */
  public List<String> command(Target target, Program function) {
    List<String> command = command(target, RunKind.of(function, this));
    command.set(0, UnpackedTools.inShell(options.program()));
    return command;
  }

  /** The object that llc writes for the function alone. */
  Optional<byte[]> object(Target target, Program function) {
    Subprocess.Result result =
        emitObject(
            target,
            RunKind.of(function, this),
            List.of(function),
            alone(target, function),
            new RunTimeLimits(options.timeout(), options.timeout()));
    return result.succeeded() ? Optional.of(result.stdout()) : Optional.empty();
  }

  /** {@code source} is the text of {@code programs}. */
  Subprocess.Result emitObject(
      Target target, RunKind kind, List<Program> programs, LlcInput source, RunTimeLimits limits) {
    Coverage counting = coverage != null && coverage.covers(target) ? coverage : null;
    Subprocess.Result result =
        run(
            target,
            kind,
            source,
            limits,
            counting == null ? null : counting.preload(),
            "-filetype=obj");
    if (counting != null) {
      counting.credit(programs);
    }
    program.targets.requireObjectFor(target, result.stdout());
    return result;
  }

  Subprocess.Result emit(
      Target target, RunKind kind, LlcInput source, RunTimeLimits limits, String... form) {
    return run(target, kind, source, limits, null, form);
  }

  private Subprocess.Result run(
      Target target,
      RunKind kind,
      LlcInput source,
      RunTimeLimits limits,
      @Nullable Preload preload,
      String... form) {
    List<String> added = new ArrayList<>(source.hasSymbols() ? OWN_SECTIONS : List.of());
    added.addAll(List.of(form));
    added.addAll(List.of(LlcErrors.PROGRESS_OPTION, "-o", "-"));
    List<String> command = LlcFlags.overridden(command(target, kind), added);
    byte[] text = source.text().getBytes(UTF_8);
    return program.cpu.charge(
        forks
            ? Subprocess.runForked(command, preload, text, limits.total(), limits.each())
            : Subprocess.run(command, text, limits.total(), limits.each()));
  }

  private LlcInput alone(Target target, Program function) {
    return LlcInput.asWritten(List.of(function), RunKind.of(function, this), this, target);
  }

  private List<String> command(Target target, RunKind kind) {
    List<String> command = new ArrayList<>(List.of(options.program()));
    command.addAll(target.llcFlags());
    command.addAll(kind.flags());
    return command;
  }
}
