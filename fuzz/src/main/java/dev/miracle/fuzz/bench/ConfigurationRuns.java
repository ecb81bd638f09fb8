package dev.miracle.fuzz.bench;

import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The runs of llc that a file of LLVM IR asks for. */
final class ConfigurationRuns {
  private ConfigurationRuns() {}

  /**
   * One function for each configuration that Miracle can run. To compile it is to compile the whole
   * file. None for a file that cannot be read.
   */
  static List<IrProgram> of(Path file, ReadOptions options) {
    Map<String, IrProgram> byConfiguration = new LinkedHashMap<>();
    try {
      for (CaseEntry entry : CaseFile.readWith(file, options).entries()) {
        if (entry instanceof CaseEntry.Ready ready
            && ready.asWritten().program() instanceof IrProgram ir) {
          byConfiguration.putIfAbsent(ready.config(), ir);
        }
      }
    } catch (InputException e) {
      return List.of();
    }
    return List.copyOf(byConfiguration.values());
  }
}
