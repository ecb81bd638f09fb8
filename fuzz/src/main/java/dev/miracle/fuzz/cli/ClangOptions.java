package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a file of C becomes LLVM IR. */
final class ClangOptions {
  @Option(
      names = "--clang",
      paramLabel = "PATH",
      description = "Compiles .c files. Default: that of llc's release, or else the newest.")
  private @Nullable String program;

  @Option(
      names = "--clang-arg",
      paramLabel = "ARG",
      parameterConsumer = BackendOptions.Verbatim.class,
      description = "One more argument for clang. Repeatable.")
  private List<String> arguments = new ArrayList<>();

  ReadOptions applyTo(ReadOptions options) {
    return options.withClang(options.clang().with(program, arguments));
  }
}
