package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.replay.Replay;
import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Replays the functions that a list names, such as those of a compiler's test suite. */
public final class SuiteBenchmark {
  private static final String HEADER = "file\tfunction\tclass";

  /** A row of the list. */
  public record Listed(Path file, String function, String group) {}

  private final Map<String, Map<String, Listed>> byFile = new LinkedHashMap<>();
  private final boolean allConfigurations;

  public SuiteBenchmark(List<Listed> functions, boolean allConfigurations) {
    this.allConfigurations = allConfigurations;
    for (Listed each : functions) {
      byFile
          .computeIfAbsent(each.file().toString(), unused -> new LinkedHashMap<>())
          .put(each.function(), each);
    }
  }

  /** The files of the rows are relative to the list's folder. */
  public static List<Listed> read(Path list) {
    List<String> lines = Disk.read(list).lines().toList();
    if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
      throw new InputException(
          list.toString(), 1, 1, "expected the columns file, function and class");
    }
    List<Listed> rows = new ArrayList<>();
    for (int i = 1; i < lines.size(); i++) {
      String[] cells = lines.get(i).split("\t", -1);
      if (cells.length != 3) {
        throw new InputException(list.toString(), i + 1, 1, "expected three columns between tabs");
      }
      rows.add(new Listed(list.resolveSibling(cells[0]), cells[1], cells[2]));
    }
    return rows;
  }

  /** Each function gets at least one result, also if its file lacks it or cannot be read. */
  public void run(Oracle oracle, ReadOptions options, BiConsumer<Listed, Result> listener) {
    new Replay(oracle, options, KnownBugs.NONE, result -> report(result, listener))
        .run(byFile.keySet().stream().map(Path::of).toList(), this::choose);
  }

  private List<CaseEntry> choose(CaseFile file) {
    List<CaseEntry> chosen = new ArrayList<>();
    for (String function : functionsOf(file.name()).keySet()) {
      List<CaseEntry> found =
          file.entries().stream()
              .filter(entry -> entry.name().equals(function))
              .limit(allConfigurations ? Long.MAX_VALUE : 1)
              .toList();
      chosen.addAll(
          found.isEmpty()
              ? List.of(new CaseEntry.Unsupported(function, 0, "no such function was read", null))
              : found);
    }
    return chosen;
  }

  private void report(Result result, BiConsumer<Listed, Result> listener) {
    functionsOf(result.file()).values().stream()
        .filter(each -> result.function().isEmpty() || each.function().equals(result.function()))
        .forEach(each -> listener.accept(each, result));
  }

  private Map<String, Listed> functionsOf(String file) {
    return byFile.getOrDefault(file, Map.of());
  }
}
