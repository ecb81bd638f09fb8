package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.cases.CaseWriter;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The failures that belong to no finding yet, each on disk until it does. Any thread may add. */
final class Backlog {
  /** A backend that fails on everything must not fill the memory or the disk. */
  private static final int CAPACITY = 2000;

  private static final String SUFFIX = ".mir";

  private final Path folder;
  private final Map<Failure, Path> waiting = new LinkedHashMap<>();
  private final Set<Failure> setAside = new HashSet<>();
  private long dropped;

  Backlog(Path folder) {
    this.folder = folder;
  }

  synchronized void add(Failure failure) {
    if (waiting.size() >= CAPACITY) {
      dropped++;
      return;
    }
    Path file = folder.resolve(UUID.randomUUID() + SUFFIX);
    Disk.write(file, CaseWriter.write(failure.subject(), List.of(failure.verdict().detail())));
    waiting.put(failure, file);
  }

  /** Takes up what an earlier run has left, as far as it still fails. */
  void resume(Oracle oracle) {
    List<Path> files =
        Disk.list(folder).stream().filter(file -> file.toString().endsWith(SUFFIX)).toList();
    List<Case> cases = files.stream().map(FindingFolder::onlyCase).toList();
    List<Verdict> verdicts = oracle.statedInputsOnly().judge(cases);
    for (int i = 0; i < files.size(); i++) {
      Disk.delete(reasonFile(files.get(i)));
      if (Failure.isBackendFault(verdicts.get(i))) {
        waiting.put(Failure.of(cases.get(i), verdicts.get(i)), files.get(i));
      } else {
        Disk.delete(files.get(i));
      }
    }
  }

  private static Path reasonFile(@Nullable Path file) {
    return Path.of(file + ".error");
  }

  synchronized List<Failure> all() {
    return new ArrayList<>(waiting.keySet());
  }

  /** All that have not been set aside. */
  synchronized List<Failure> waiting() {
    List<Failure> open = all();
    open.removeIf(setAside::contains);
    return open;
  }

  /** Gives up on a failure, and leaves the reason beside its file. */
  synchronized void setAside(Failure failure, RuntimeException reason) {
    setAside.add(failure);
    StringWriter trace = new StringWriter();
    reason.printStackTrace(new PrintWriter(trace));
    Disk.write(reasonFile(waiting.get(failure)), trace.toString());
  }

  synchronized void remove(Failure failure) {
    Path file = waiting.remove(failure);
    if (file != null) {
      Disk.delete(file);
    }
  }

  synchronized long untriaged() {
    return waiting.size() + dropped;
  }

  synchronized void removeFolderIfEmpty() {
    // Deleting fails, as it should, where cases are left.
    folder.toFile().delete();
  }
}
