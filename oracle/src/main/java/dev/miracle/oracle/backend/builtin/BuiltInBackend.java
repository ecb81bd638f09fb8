package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Miracle's own selector. That of each target is made when it is first needed. */
public final class BuiltInBackend implements Backend {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final List<String> ruleFiles;
  private final Function<Target, Selector> selectors;
  private final Duration timeout;

  /** With {@code ruleFiles} on top of the rules of whichever target it meets. */
  public BuiltInBackend(List<Path> ruleFiles) {
    this(ruleFiles.stream().map(Path::toString).toList(), onDemand(ruleFiles), TIMEOUT);
  }

  /** For the target of {@code selector} alone. */
  public BuiltInBackend(Selector selector) {
    this(selector.rules().addedFiles(), target -> selector, TIMEOUT);
  }

  private BuiltInBackend(
      List<String> ruleFiles, Function<Target, Selector> selectors, Duration timeout) {
    this.ruleFiles = ruleFiles;
    this.selectors = selectors;
    this.timeout = timeout;
  }

  private static Function<Target, Selector> onDemand(List<Path> ruleFiles) {
    Map<Target, Selector> made = new ConcurrentHashMap<>();
    return wanted ->
        made.computeIfAbsent(wanted, target -> Selector.of(target.machine(), ruleFiles));
  }

  /** Takes the CPU time after which a small function counts as a hang. */
  public BuiltInBackend withTimeout(Duration other) {
    return new BuiltInBackend(ruleFiles, selectors, other);
  }

  public Selector selector(Target target) {
    return selectors.apply(target);
  }

  public Selector selector() {
    return selector(Target.AARCH64);
  }

  @Override
  public List<Compilation> compile(Target target, List<MachineFunction> functions) {
    return compile(target, functions, () -> {});
  }

  /** The calling thread may do {@code meanwhile} as it waits, which must change no function. */
  public List<Compilation> compile(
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

  /** Compiles on this thread, where a fuzzer sees the coverage, and with no limit of time. */
  public Compilation compileInline(Target target, MachineFunction function) {
    return new BuiltInRun(selector(target), target, pass -> {}).compile(function);
  }

  public Compilation compileInline(MachineFunction function) {
    return compileInline(Target.named(function.machine().name()).orElseThrow(), function);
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
}
