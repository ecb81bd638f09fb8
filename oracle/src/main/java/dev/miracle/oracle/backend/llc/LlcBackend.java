package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.process.UnpackedTools;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.Dialect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code llc} program with one set of options. */
public final class LlcBackend implements Backend {
  private static final Pattern VERSION = Pattern.compile(".*LLVM version (\\d+)\\.\\S*");
  private static final Pattern IR_ERROR = Pattern.compile(":(\\d+):(\\d+): (?:error: )?(.*)");
  private static final int OLDEST_RELEASE = 14;
  private static final Duration TOOL_LIMIT = Duration.ofSeconds(60);
  private static final byte[] NO_INPUT = {};

  private final LlcOptions options;
  private final String version;
  private final int major;
  private final Duration startUp;
  private final boolean forks;
  private final DialectProbe dialects;
  private final TargetProbe targets;
  private final EarlierRuns experience = new EarlierRuns();

  private LlcBackend(
      LlcOptions options,
      String version,
      int major,
      Duration startUp,
      boolean forks,
      DialectProbe dialects,
      TargetProbe targets) {
    this.targets = targets;
    this.dialects = dialects;
    this.startUp = startUp;
    this.forks = forks;
    this.options = options;
    this.version = version;
    this.major = major;
  }

  /**
   * Asks the program for its version.
   *
   * @throws EnvironmentException if it is missing, or is no llc that can be used
   */
  public static LlcBackend open(LlcOptions options) {
    String program = options.program();
    Duration before = Subprocess.cpuTimeSoFar();
    Subprocess.Result result = Subprocess.run(List.of(program, "--version"), NO_INPUT, TOOL_LIMIT);
    Duration startUp = Subprocess.cpuTimeSoFar().minus(before);
    if (!result.succeeded()) {
      String cause = result.errors().lines().findFirst().orElse("exit code " + result.exitCode());
      throw new EnvironmentException(
          "cannot run " + program + ": " + cause.replaceFirst("^setpriv: .*: ", ""));
    }
    Matcher version = VERSION.matcher(result.output());
    if (!version.find() || Integer.parseInt(version.group(1)) < OLDEST_RELEASE) {
      throw new EnvironmentException(
          program + " is no llc of LLVM " + OLDEST_RELEASE + " or later");
    }
    int major = Integer.parseInt(version.group(1));
    return new LlcBackend(
        options,
        version.group().strip(),
        major,
        startUp,
        /* forks= */ true,
        new DialectProbe(program, startUp),
        new TargetProbe(program));
  }

  /** Like {@link #open}, but free for the same program. */
  public LlcBackend with(LlcOptions other) {
    return other.program().equals(options.program())
        ? new LlcBackend(other, version, major, startUp, forks, dialects, targets)
        : open(other);
  }

  /** Compiles with an llc that is loaded anew each time, since a fault may depend on addresses. */
  public LlcBackend unforked() {
    return new LlcBackend(options, version, major, startUp, /* forks= */ false, dialects, targets);
  }

  public LlcOptions options() {
    return options;
  }

  /** The CPU time that the program takes to do nothing. A debug build takes far longer. */
  public Duration startUp() {
    return startUp;
  }

  /** The release, such as 22. */
  public int major() {
    return major;
  }

  /** How MIR has to be written for this llc to take it. Only GlobalISel is given any. */
  public Dialect dialect(Target target) {
    return options.isel() == LlcOptions.Isel.GLOBAL ? dialects.of(target) : Dialect.PLAIN;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public List<String> arguments() {
    return options.arguments();
  }

  @Override
  public int batchSize() {
    return 1000;
  }

  @Override
  public List<Compilation> compile(Target target, List<MachineFunction> functions) {
    List<BatchCompiler.Slot> slots = new ArrayList<>();
    Map<PipelineStart, List<BatchCompiler.Slot>> groups = new EnumMap<>(PipelineStart.class);
    Map<BatchCompiler.Slot, Compilation> refusals = new HashMap<>();
    for (MachineFunction function : functions) {
      BatchCompiler.Slot slot = new BatchCompiler.Slot(function);
      slots.add(slot);
      Optional<String> obstacle = targets.obstacle(target, options.extraArguments(), function);
      if (obstacle.isPresent()) {
        refusals.put(slot, new Compilation.Unsupported(obstacle.get()));
      } else {
        groups
            .computeIfAbsent(PipelineStart.of(function, options), entry -> new ArrayList<>())
            .add(slot);
      }
    }
    groups.forEach(
        (entry, group) -> new BatchCompiler(this, experience, target, entry).compile(group));
    return slots.stream()
        .map(slot -> refusals.containsKey(slot) ? refusals.get(slot) : slot.result())
        .toList();
  }

  @Override
  public Compilation compileAmong(Target target, MachineFunction function, Neighbours others) {
    Optional<String> obstacle = targets.obstacle(target, options.extraArguments(), function);
    if (obstacle.isPresent()) {
      return new Compilation.Unsupported(obstacle.get());
    }
    PipelineStart entry = PipelineStart.of(function, options);
    return new BatchCompiler(this, experience, target, entry)
        .compileAmong(function, others.keeping(each -> PipelineStart.of(each, options) == entry));
  }

  @Override
  public boolean takesIr() {
    return options.isel() != LlcOptions.Isel.GLOBAL;
  }

  @Override
  public List<List<ListedInstruction>> listings(Target target, List<MachineFunction> functions) {
    return new AssemblyListings(this, target).of(functions);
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
  public String source(MachineFunction function) {
    LlcInput source = alone(Target.named(function.machine().name()).orElseThrow(), function);
    if (!source.omitted().isEmpty()) {
      throw new UnsupportedException(source.omitted().values().iterator().next());
    }
    return source.text();
  }

  /**
   * The command that reads {@link #source} from standard input. It names no output, and works in a
   * shell too.
   */
  public List<String> command(Target target, MachineFunction function) {
    List<String> command = command(target, PipelineStart.of(function, options));
    command.set(0, UnpackedTools.inShell(options.program()));
    return command;
  }

  /** The object that llc writes for the function alone. */
  public Optional<byte[]> object(Target target, MachineFunction function) {
    Subprocess.Result result =
        emitObject(
            target,
            PipelineStart.of(function, options),
            alone(target, function),
            new RunTimeLimits(options.timeout(), options.timeout()));
    return result.succeeded() ? Optional.of(result.stdout()) : Optional.empty();
  }

  /**
   * A file of LLVM IR as generic MIR.
   *
   * @throws InputException if llc rejects it
   */
  public String translate(Target target, Path file) {
    List<String> command = new ArrayList<>(List.of(options.program(), "-O" + options.opt()));
    command.addAll(target.llcFlags());
    command.addAll(LlcOptions.Isel.GLOBAL.flags());
    if (major == OLDEST_RELEASE) {
      command.add("-opaque-pointers");
    }
    command.addAll(
        List.of("-stop-after=irtranslator", "-o", "-", file.toAbsolutePath().toString()));
    Subprocess.Result result = Subprocess.runForked(command, NO_INPUT, TOOL_LIMIT, TOOL_LIMIT);
    if (result.succeeded()) {
      return result.output();
    }
    String cause = result.errors().lines().findFirst().orElse("exit code " + result.exitCode());
    Matcher error = IR_ERROR.matcher(cause);
    if (error.find()) {
      int line = Integer.parseInt(error.group(1));
      throw new InputException(
          file.toString(), line, Integer.parseInt(error.group(2)), error.group(3));
    }
    throw new InputException(file.toString(), options.program() + " cannot translate it: " + cause);
  }

  Subprocess.Result emitObject(
      Target target, PipelineStart entry, LlcInput source, RunTimeLimits allowance) {
    Subprocess.Result result = emit(target, entry, source, allowance, "-filetype=obj");
    targets.requireObjectFor(target, result.stdout());
    return result;
  }

  Subprocess.Result emit(
      Target target,
      PipelineStart entry,
      LlcInput source,
      RunTimeLimits allowance,
      String... form) {
    List<String> command = command(target, entry);
    if (source.hasSymbols()) {
      command.addAll(List.of("-function-sections", "-data-sections"));
    }
    command.addAll(List.of(form));
    command.addAll(List.of(LlcErrors.PROGRESS_OPTION, "-o", "-"));
    byte[] text = source.text().getBytes(UTF_8);
    return forks
        ? Subprocess.runForked(command, text, allowance.total(), allowance.each())
        : Subprocess.run(command, text, allowance.total(), allowance.each());
  }

  private LlcInput alone(Target target, MachineFunction function) {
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
