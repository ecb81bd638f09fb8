package dev.miracle.fuzz.bench;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.IoErrors;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The valid functions for one target that a benchmark is pointed at. */
public final class BenchmarkCases {
  private static final List<String> HEADER = List.of("file", "function", "class");

  private final Target target;
  private final ReadOptions options;
  private final List<Case> cases = new ArrayList<>();

  private BenchmarkCases(Target target, ReadOptions options) {
    this.options = options;
    this.target = target;
  }

  /**
   * Each path is a case file, a folder of them, or a {@code .tsv} list whose integer functions
   * count.
   */
  public static List<Case> read(List<Path> paths, Target target, Backend backend) {
    BenchmarkCases samples = new BenchmarkCases(target, backend.sourceFormat().readOptions());
    for (Path path : paths) {
      if (path.toString().endsWith(".tsv")) {
        listed(path).forEach((file, names) -> samples.add(file, names::contains));
      } else {
        CaseFinder.visit(
            path,
            false,
            file -> samples.add(file, name -> true),
            (folder, error) -> {
              throw error;
            });
      }
    }
    return samples.cases;
  }

  private void add(Path file, Predicate<String> wanted) {
    for (CaseEntry entry : CaseFile.readWith(file, options).entries()) {
      if (!wanted.test(entry.name())) {
        continue;
      }
      if (entry instanceof CaseEntry.Malformed malformed) {
        throw malformed.error();
      }
      if (entry instanceof CaseEntry.Ready ready
          && ready.asWritten().target().preset().equals(target.preset())) {
        Case completed = ready.completed();
        if (completed.program() instanceof IrProgram
            || Verifier.verify(completed.function()).isEmpty()) {
          cases.add(completed);
        }
      }
    }
  }

  private static Map<Path, Set<String>> listed(Path list) {
    List<String> rows;
    try {
      rows = Files.readAllLines(list);
    } catch (IOException e) {
      throw IoErrors.unreadable(list, e);
    }
    Map<Path, Set<String>> names = new LinkedHashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = List.of(rows.get(i).split("\t", -1));
      if (cells.size() < HEADER.size() || (i == 0 && !cells.subList(0, 3).equals(HEADER))) {
        throw new InputException(list.toString(), i + 1, 1, "expected the columns " + HEADER);
      }
      if (cells.get(2).equals("integer")) {
        names
            .computeIfAbsent(list.resolveSibling(cells.get(0)), file -> new HashSet<>())
            .add(cells.get(1));
      }
    }
    return names;
  }
}
