package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.process.UnpackedTools;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One {@code llc} program with one set of options. */
public final class LlcBackend implements Backend {
  private static final Duration USUAL_START_UP = Duration.ofMillis(30);

  /** A sample that hangs counts as taken, so there is no need to be sure that it does. */
  private static final Duration SURVEY_TIMEOUT = Duration.ofMillis(500);

  private final LlcProgram program;
  private final LlcOptions options;
  private final boolean forks;
  private final EarlierRuns earlierRuns = new EarlierRuns();

  private LlcBackend(LlcProgram program, LlcOptions options, boolean forks) {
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
    return new LlcBackend(new LlcProgram(options.program(), cpu), options, /* forks= */ true);
  }

  /** Like {@link #open}, but free for the same program. */
  public LlcBackend with(LlcOptions other) {
    return other.program().equals(options.program())
        ? new LlcBackend(program, other, forks)
        : open(other, program.cpu);
  }

  LlcBackend unforked() {
    return new LlcBackend(program, options, /* forks= */ false);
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
        options.extraArguments(),
        options.timeout().toMillis(),
        options.settings());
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
    List<BatchCompiler.Slot> slots = new ArrayList<>();
    Map<PipelineStart, List<BatchCompiler.Slot>> groups = new EnumMap<>(PipelineStart.class);
    Map<BatchCompiler.Slot, Compilation> refusals = new HashMap<>();
    for (Program function : functions) {
      BatchCompiler.Slot slot = new BatchCompiler.Slot(function);
      slots.add(slot);
      Optional<String> obstacle =
          program.targets.obstacle(target, options.extraArguments(), function.function());
      if (obstacle.isPresent()) {
        refusals.put(slot, new Compilation.Unsupported(obstacle.get()));
      } else {
        groups
            .computeIfAbsent(PipelineStart.of(function, options), entry -> new ArrayList<>())
            .add(slot);
      }
    }
    CpuAccount cpu = new CpuAccount();
    groups.forEach(
        (entry, group) -> new BatchCompiler(this, earlierRuns, target, entry, cpu).compile(group));
    return new CompiledBatch(
        slots.stream()
            .map(slot -> refusals.containsKey(slot) ? refusals.get(slot) : slot.result())
            .toList(),
        cpu.total());
  }

  @Override
  public Compilation compileAmong(Target target, Program function, Neighbours others) {
    Optional<String> obstacle =
        program.targets.obstacle(target, options.extraArguments(), function.function());
    if (obstacle.isPresent()) {
      return new Compilation.Unsupported(obstacle.get());
    }
    PipelineStart entry = PipelineStart.of(function, options);
    return new BatchCompiler(this, earlierRuns, target, entry, new CpuAccount())
        .compileAmong(function, others.keeping(each -> PipelineStart.of(each, options) == entry));
  }

  @Override
  public int leastVectorBits() {
    return TargetFlags.leastVectorBits(options.extraArguments());
  }

  /**
   * The MIR or LLVM IR that llc is given for a function, which is called {@code f0} there.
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
    List<String> command = command(target, PipelineStart.of(function, options));
    command.set(0, UnpackedTools.inShell(options.program()));
    return command;
  }

  /** The object that llc writes for the function alone. */
  Optional<byte[]> object(Target target, Program function) {
    Subprocess.Result result =
        emitObject(
            target,
            PipelineStart.of(function, options),
            alone(target, function),
            new RunTimeLimits(options.timeout(), options.timeout()));
    return result.succeeded() ? Optional.of(result.stdout()) : Optional.empty();
  }

  Subprocess.Result emitObject(
      Target target, PipelineStart entry, LlcInput source, RunTimeLimits limits) {
    Subprocess.Result result = emit(target, entry, source, limits, "-filetype=obj");
    program.targets.requireObjectFor(target, result.stdout());
    return result;
  }

  Subprocess.Result emit(
      Target target, PipelineStart entry, LlcInput source, RunTimeLimits limits, String... form) {
    List<String> command = command(target, entry);
    if (source.hasSymbols()) {
      command.addAll(List.of("-function-sections", "-data-sections"));
    }
    command.addAll(List.of(form));
    command.addAll(List.of(LlcErrors.PROGRESS_OPTION, "-o", "-"));
    byte[] text = source.text().getBytes(UTF_8);
    return program.cpu.charge(
        forks
            ? Subprocess.runForked(command, text, limits.total(), limits.each())
            : Subprocess.run(command, text, limits.total(), limits.each()));
  }

  private LlcInput alone(Target target, Program function) {
    return LlcInput.of(List.of(function), PipelineStart.of(function, options), this, target);
  }

  private List<String> command(Target target, PipelineStart entry) {
    List<String> command = new ArrayList<>(List.of(options.program()));
    command.addAll(target.llcFlags());
    command.add("-O" + options.opt());
    command.addAll(options.isel().flags());
    command.addAll(entry.flags(options));
    command.addAll(options.extraArguments());
    return command;
  }
}
