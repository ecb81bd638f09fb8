package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.InlineCompiler;
import dev.miracle.oracle.backend.Listings;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.ir.VectorLengths;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.rules.RuleSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Miracle's own selector. That of each target is made when it is first needed. */
public final class BuiltInBackend implements Backend, InlineCompiler {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final List<String> ruleFiles;
  private final Function<Target, Selector> selectors;
  private final Duration timeout;
  private final CpuAccount cpu;

  /** With {@code ruleFiles} on top of the rules of whichever target it meets. */
  public BuiltInBackend(List<Path> ruleFiles) {
    this(
        ruleFiles.stream().map(Path::toString).toList(),
        onDemand(ruleFiles),
        TIMEOUT,
        new CpuAccount());
  }

  /** For the target of {@code selector} alone. */
  public BuiltInBackend(Selector selector) {
    this(selector.rules().addedFiles(), target -> selector, TIMEOUT, new CpuAccount());
  }

  private BuiltInBackend(
      List<String> ruleFiles,
      Function<Target, Selector> selectors,
      Duration timeout,
      CpuAccount cpu) {
    this.cpu = cpu;
    this.ruleFiles = ruleFiles;
    this.selectors = selectors;
    this.timeout = timeout;
  }

  private static Function<Target, Selector> onDemand(List<Path> ruleFiles) {
    Map<Target, Selector> made = new ConcurrentHashMap<>();
    return wanted ->
        made.computeIfAbsent(wanted, target -> Selector.of(target.machine(), ruleFiles));
  }

  @Override
  public Backend withTimeLimit(Duration limit) {
    return new BuiltInBackend(ruleFiles, selectors, limit, cpu);
  }

  Selector selector(Target target) {
    target.requireBuiltInSelector();
    return selectors.apply(target);
  }

  @Override
  public RuleSet rules(Target target) {
    return selector(target).rules();
  }

  @Override
  public CompiledBatch compileBatch(Target target, List<Program> programs, Runnable meanwhile) {
    List<MachineFunction> functions = new ArrayList<>();
    SortedMap<Integer, Compilation> refused = new TreeMap<>();
    for (int i = 0; i < programs.size(); i++) {
      try {
        if (programs.get(i) instanceof IrProgram ir
            && VectorLengths.matterTo(ir.module(), ir.name())) {
          throw new UnsupportedException("scalable vectors");
        }
        MachineFunction function = programs.get(i).function();
        LinkedModule linked = LinkedModule.of(function);
        if (linked != null && linked.has(LinkedModule.Restriction.OWN_CONVENTION)) {
          throw new UnsupportedException("another calling convention than that of C");
        }
        functions.add(function);
      } catch (UnsupportedException e) {
        refused.put(i, new Compilation.Unsupported(String.valueOf(e.getMessage())));
      }
    }
    List<Compilation> results = new ArrayList<>(compileWatched(target, functions, meanwhile));
    refused.forEach(results::add);
    return new CompiledBatch(results, Duration.ZERO);
  }

  private List<Compilation> compileWatched(
      Target target, List<MachineFunction> functions, Runnable meanwhile) {
    Selector selector;
    try {
      selector = selector(target);
    } catch (UnsupportedException e) {
      return Collections.nCopies(
          functions.size(), new Compilation.Unsupported(String.valueOf(e.getMessage())));
    }
    return CompileWatchdog.compile(
        functions,
        timeout,
        (function, onPass) -> new BuiltInRun(selector, target, onPass).compile(function),
        meanwhile);
  }

  @Override
  public Compilation compileInline(Target target, MachineFunction function) {
    try {
      return new BuiltInRun(selector(target), target, pass -> {}).compile(function);
    } catch (UnsupportedException e) {
      return new Compilation.Unsupported(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Optional<InlineCompiler> inline() {
    return Optional.of(this);
  }

  @Override
  public String version() {
    return "the built-in selector";
  }

  @Override
  public List<String> arguments() {
    return ruleFiles.stream().flatMap(file -> Stream.of("--rules", file)).toList();
  }

  @Override
  public int batchSize() {
    return 128;
  }

  @Override
  public boolean isolatesFunctions() {
    return true;
  }

  @Override
  public Configuration configuration() {
    String only = Configuration.BUILT_IN;
    return new Configuration(
        version(),
        only,
        only,
        only,
        List.of(),
        List.of(),
        List.of(),
        timeout.toMillis(),
        List.of());
  }

  @Override
  public SourceFormat sourceFormat() {
    return new BuiltInSourceFormat();
  }

  @Override
  public Pipeline pipeline(Target target) {
    return new BuiltInPipeline(this, target);
  }

  /** It has one processor for each machine. */
  @Override
  public Target processor(Target target, Program program) {
    return target.preset();
  }

  @Override
  public Listings listings(Target target) {
    return new BuiltInListings(this, target, cpu);
  }

  @Override
  public CrossCheckBackends crossCheckBackends() {
    return new BuiltInCrossCheckBackends(this, cpu);
  }

  @Override
  public Optional<Backend> forSupportSurvey() {
    return Optional.empty();
  }

  @Override
  public Duration childCpuTime() {
    return cpu.total();
  }
}
