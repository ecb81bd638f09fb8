package dev.miracle.fuzz.cli;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --rules FILE}. */
final class RulesOption {
  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Add rules to the built-in selector, or replace them by name. Repeatable.")
  private List<Path> files = new ArrayList<>();

  List<Path> files() {
    return files;
  }

  Selector selector(Target target) {
    return Selector.of(target.machine(), files);
  }
}
