package dev.miracle.oracle.backend;

import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Miracle's own selector. */
public final class BuiltInBackend implements Backend {
  private static final String ENCODING = "emission";

  private final Selector selector;

  private final Duration timeout;

  public BuiltInBackend(Selector selector) {
    this(selector, Duration.ofSeconds(10));
  }

  private BuiltInBackend(Selector selector, Duration timeout) {
    this.selector = selector;
    this.timeout = timeout;
  }

  /** Takes the CPU time after which a small function counts as a hang. */
  public BuiltInBackend withTimeout(Duration other) {
    return new BuiltInBackend(selector, other);
  }

  public Selector selector() {
    return selector;
  }

  @Override
  public List<Compilation> compile(Platform platform, List<MachineFunction> functions) {
    return Watchdog.compile(functions, timeout, this::compile);
  }

  /** Compiles on this thread, where a fuzzer sees the coverage, and with no limit of time. */
  public Compilation compileInline(MachineFunction function) {
    return compile(function, pass -> {});
  }

  private Compilation compile(MachineFunction original, Consumer<String> onPass) {
    MachineFunction function = original.copy();
    String pass = ENCODING;
    try {
      for (Stage stage : Stage.values()) {
        pass = stage.passName();
        onPass.accept(pass);
        selector.runOnly(function, stage);
      }
      pass = ENCODING;
      onPass.accept(pass);
      return new Compilation.Code(selector.codeGenerator().encode(function));
    } catch (UnsupportedException e) {
      return new Compilation.Unsupported(String.valueOf(e.getMessage()));
    } catch (Selector.Crash e) {
      return crash(pass, Objects.requireNonNull(e.getCause()));
    } catch (RuntimeException | StackOverflowError e) {
      return crash(pass, e);
    }
  }

  private static Compilation crash(String pass, Throwable cause) {
    String place =
        Stream.of(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith(Selector.class.getPackageName()))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ", " + frame.getMethodName())
            .orElse("");
    StringBuilder log = new StringBuilder(cause.toString());
    Stream.of(cause.getStackTrace()).forEach(frame -> log.append("\n\tat ").append(frame));
    return new Compilation.Crash(pass, cause.getClass().getSimpleName() + place, log.toString());
  }

  @Override
  public String version() {
    return "the built-in selector";
  }

  @Override
  public List<String> arguments() {
    return selector.rules().addedFiles().stream()
        .flatMap(file -> Stream.of("--rules", file))
        .toList();
  }

  @Override
  public int batchSize() {
    return 128;
  }
}
