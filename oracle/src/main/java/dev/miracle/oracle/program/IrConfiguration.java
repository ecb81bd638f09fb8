package dev.miracle.oracle.program;

import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a file of IR is to be compiled.
 *
 * @param description the arguments of llc that say it
 * @param obstacle why Miracle cannot do so; the target then means nothing
 */
record IrConfiguration(
    String description, Target target, List<String> flags, @Nullable String obstacle) {

  private static final int DEFAULT_LEVEL = 2;

  /**
   * The distinct ones. The command line comes first, then the file's {@code stated} target, its RUN
   * lines, the module's triple, and llc's defaults.
   */
  static List<IrConfiguration> all(
      List<RunLines.Run> runs,
      @Nullable Target stated,
      @Nullable String moduleTriple,
      ReadOptions options) {
    Target given = options.target() == null ? stated : options.target();
    return (runs.isEmpty() ? List.of(new RunLines.Run(List.of(), null)) : runs)
        .stream().map(run -> of(run, given, moduleTriple, options)).distinct().toList();
  }

  private static IrConfiguration of(
      RunLines.Run run,
      @Nullable Target given,
      @Nullable String moduleTriple,
      ReadOptions options) {
    LlcArguments own = new LlcArguments(run.arguments());
    List<String> flags = options.flagsFor().apply(own.flags());
    String obstacle = run.obstacle() == null ? own.obstacle() : run.obstacle();
    try {
      if (obstacle == null) {
        Target target =
            given == null ? overridden(own, moduleTriple, options) : overridden(given, options);
        requireKnownAbi(flags);
        target = options.asBuilt().apply(options.processor().applyTo(target));

        return new IrConfiguration(describe(target, flags), target, flags, null);
      }
    } catch (UnsupportedException e) {
      obstacle = String.valueOf(e.getMessage());
    }
    return new IrConfiguration(
        ShellCommand.of(run.arguments()), Target.AARCH64, List.of(), obstacle);
  }

  static String describe(Target target, List<String> flags) {
    return ShellCommand.of(Stream.concat(target.llcFlags().stream(), flags.stream()).toList());
  }

  static Target overridden(Target given, ReadOptions options) {
    LlcArguments command = new LlcArguments(options.llcArguments());
    Target target =
        given.withFlags(command.value("mcpu"), command.features(), command.value("float-abi"));
    return Target.configured(
            triple(command, target.triple()), target.cpu(), target.features(), target.floatAbi())
        .withVectorBits(target.vectorBits())
        .withAlsoImplied(target.alsoImplied());
  }

  private static Target overridden(
      LlcArguments own, @Nullable String moduleTriple, ReadOptions options) {
    LlcArguments command = new LlcArguments(options.llcArguments());
    String fallback =
        moduleTriple == null || moduleTriple.isEmpty() ? Target.AARCH64.triple() : moduleTriple;
    return Target.configured(
        triple(command, triple(own, fallback)),
        command.value("mcpu") == null ? own.value("mcpu") : command.value("mcpu"),
        Stream.concat(own.features().stream(), command.features().stream()).toList(),
        command.value("float-abi") == null ? own.value("float-abi") : command.value("float-abi"));
  }

  /** {@code -march} replaces the triple's first part, with the version in it. */
  private static String triple(LlcArguments arguments, String fallback) {
    String triple = Objects.requireNonNullElse(arguments.value("mtriple"), fallback);
    String architecture = arguments.value("march");
    return architecture == null
        ? triple
        : triple.replaceFirst(
            "^[^-]*+", Matcher.quoteReplacement(architecture.replace("x86-64", "x86_64")));
  }

  private static void requireKnownAbi(List<String> flags) {
    String abi = LlcArguments.valueIn(flags, "target-abi").orElse("aapcs");
    if (!abi.matches("aapcs(?:-linux|-gnu|-vfp)?")) {
      throw new UnsupportedException("the ABI " + abi + " is not supported");
    }
  }

  /** That of {@code -O}. */
  int level() {
    return new LlcArguments(flags)
        .flags().stream()
            .filter(flag -> flag.matches("-O\\d"))
            .mapToInt(flag -> Integer.parseInt(flag.substring("-O".length())))
            .reduce(DEFAULT_LEVEL, (earlier, later) -> later);
  }
}
