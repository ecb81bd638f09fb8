package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.generate.intrinsics.IntrinsicCatalog;
import dev.miracle.fuzz.generate.intrinsics.IntrinsicLearner;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.IoErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code miracle intrinsics}. */
@Command(name = "intrinsics", description = "Learn from llc how its target intrinsics are called.")
final class IntrinsicsCommand extends Subcommand {
  private static final int TELLS_SIGNATURES_SINCE = 23;

  @SuppressWarnings("NullAway.Init")
  @Parameters(
      paramLabel = "BINARY",
      description = "The libLLVM, or static llc, that holds the names.")
  private Path binary;

  @Option(
      names = "--llc",
      paramLabel = "PATH",
      required = true,
      description = "A release to ask. Repeatable; one has to be 23 or later.")
  private List<String> programs = new ArrayList<>();

  @Option(names = "--only", paramLabel = "REGEX", description = "Only the names that contain this.")
  private Pattern only = Pattern.compile("");

  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public Integer call() {
    List<Backend> releases =
        programs.stream()
            .map(BackendOptions::selectionDag)
            .sorted(Comparator.comparingInt(it -> -it.sourceFormat().irRelease()))
            .toList();
    if (releases.get(0).sourceFormat().irRelease() < TELLS_SIGNATURES_SINCE) {
      throw badUsage("one --llc has to be of LLVM " + TELLS_SIGNATURES_SINCE + " or later");
    }
    List<String> names;
    try {
      output.protect(binary);
      names = IntrinsicLearner.namesIn(binary).stream().filter(only.asPredicate()).toList();
    } catch (IOException e) {
      throw badUsage(binary + ": " + IoErrors.cause(e));
    }
    if (names.isEmpty()) {
      throw badUsage(binary + " holds no such names; an llc may keep them in its libLLVM");
    }
    output.write(IntrinsicCatalog.print(IntrinsicLearner.learn(names, releases)));
    return ExitCode.CLEAN;
  }
}
