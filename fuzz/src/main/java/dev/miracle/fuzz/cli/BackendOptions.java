package dev.miracle.fuzz.cli;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.ProcessorChoice;
import dev.miracle.oracle.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose the compiler under test. */
final class BackendOptions {
  private static final int HIGHEST_LEVEL = 3;

  /** Takes the next word even where it looks like one of Miracle's own options. */
  static final class Verbatim implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new ParameterException(
            command.commandLine(), ((OptionSpec) option).longestName() + " needs a value");
      }
      option.<List<String>>getValue().add(words.pop());
    }
  }

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Mixin private final RulesOption rules = new RulesOption();

  @Option(
      names = "--llc",
      paramLabel = "PATH",
      description = "Test this llc instead of the built-in selector.")
  private @Nullable String llc;

  @Option(names = "--opt", paramLabel = "0|1|2|3", description = "llc's -O level. Default: 2.")
  private @Nullable Integer level;

  @Option(
      names = "--isel",
      paramLabel = "global|dag|fast",
      description = "llc's instruction selector. Default: global.")
  private LlcOptions.@Nullable Isel isel;

  @Option(
      names = "--llc-arg",
      paramLabel = "ARG",
      parameterConsumer = Verbatim.class,
      description = "One more argument for llc. Repeatable.")
  private List<String> llcArguments = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "LLC",
      description = "An earlier llc, whose failures are known. Repeatable, oldest first.")
  private List<String> baselines = new ArrayList<>();

  @Option(
      names = "--cpu",
      paramLabel = "NAME",
      description = "The processor that llc compiles for, and that the code runs on.")
  private @Nullable String cpu;

  @Option(
      names = "--features",
      paramLabel = "+A,-B|vary",
      description = "llc's features. With vary, fuzz draws a configuration for each batch.")
  private @Nullable String features;

  /** For a command that chooses for itself: the built-in selector, with only its own rules. */
  static Backend builtIn() {
    return new BuiltInBackend(List.of());
  }

  /** GlobalISel at its default level. */
  static Backend llc(String program) {
    return LlcBackend.open(LlcOptions.of(program));
  }

  static Backend selectionDag(String program) {
    return LlcBackend.open(LlcOptions.of(program).withIsel(LlcOptions.Isel.DAG));
  }

  static Backend llc(String program, int level, String selector) {
    LlcOptions.Isel isel = LlcOptions.Isel.valueOf(selector.toUpperCase(Locale.ROOT));
    return LlcBackend.open(LlcOptions.of(program).withOpt(level).withIsel(isel));
  }

  static Backend llc(String program, int level) {
    return LlcBackend.open(LlcOptions.of(program).withOpt(level));
  }

  /** How files are read for {@code opened}. Without {@code given}, each names its own target. */
  ReadOptions readOptions(Backend opened, @Nullable Target given) {
    return opened.sourceFormat().readOptions().withTarget(given).withProcessor(processor());
  }

  /** Throws if the llc would ignore what {@code --cpu} or {@code --features} names. */
  void requireProcessor(Backend opened, Target target) {
    if (cpu != null || features != null) {
      opened.requireProcessor(processor().applyTo(target.preset()));
    }
  }

  ProcessorChoice processor() {
    try {
      return ProcessorChoice.parse(cpu, features);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
    }
  }

  List<Path> ruleFiles() {
    return rules.files();
  }

  /** Also says where {@code target} will get another selector than the one that was asked for. */
  Backend open(@Nullable Target target) {
    Backend backend = open();
    if (target != null) {
      requireProcessor(backend, target);
    }
    if (target != null && isel != null && !isel.runsOn(target) && llcArguments.isEmpty()) {
      command
          .commandLine()
          .getErr()
          .printf(
              "miracle: llc uses SelectionDAG for %s, unless given"
                  + " --llc-arg=-arm-force-fast-isel%n",
              target.id());
    }
    return backend;
  }

  Backend open() {
    require(
        !processor().varies() || command.name().equals("fuzz"),
        "--features vary is for fuzz and for a plan");
    if (llc == null) {
      require(cpu == null && features == null, "--cpu and --features need --llc");
      require(
          level == null && isel == null && llcArguments.isEmpty(),
          "--opt, --isel and --llc-arg need --llc");
      require(baselines.isEmpty(), "--baseline needs --llc");
      return new BuiltInBackend(ruleFiles());
    }
    require(ruleFiles().isEmpty(), "--rules is for the built-in selector, not for --llc");
    LlcOptions options = LlcOptions.of(llc).withBaselines(baselines);
    if (level != null) {
      require(level >= 0 && level <= HIGHEST_LEVEL, "--opt is 0, 1, 2 or 3, not " + level);
      options = options.withOpt(level);
    }
    if (isel != null) {
      options = options.withIsel(isel);
    }
    for (String argument : llcArguments) {
      options = options.withArgument(argument);
    }
    return LlcBackend.open(options);
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(command.commandLine(), message);
    }
  }
}
