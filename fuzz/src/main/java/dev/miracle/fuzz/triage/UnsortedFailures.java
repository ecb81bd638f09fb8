package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.input.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The failures that belong to no finding yet, each on disk until it does. Any thread may add. */
final class UnsortedFailures {

  // The comment of a file, which is the verdict's detail.
  private static final Pattern WRONG = Pattern.compile("[#;] (.+?) on .*: expected (.*), got (.*)");
  private static final Pattern DIED =
      Pattern.compile("[#;] in (.+?): (?!no end within|over \\d)(.*)");

  /** {@code batch} gives the functions that the failure was compiled with. */
  private record Stored(Path file, Supplier<Neighbours> batch, @Nullable String seed) {}

  private final Path folder;
  private final Map<Failure, Stored> waiting = new LinkedHashMap<>();
  private final Set<Failure> setAside = new HashSet<>();

  UnsortedFailures(Path folder) {
    this.folder = folder;
  }

  void add(Failure failure, Supplier<Neighbours> batch, @Nullable String seed) {
    Path file = folder.resolve(UUID.randomUUID() + CaseWriter.suffix(failure.subject()));
    Disk.write(file, CaseWriter.write(failure.subject(), List.of(failure.verdict().detail())));
    put(failure, new Stored(file, batch, seed));
  }

  private synchronized void put(Failure failure, Stored stored) {
    waiting.put(failure, stored);
  }

  /** Takes up what an earlier run has left. Only a seeming hang leaves by passing now. */
  void resume(Oracle oracle) {
    takeVariants();
    List<Path> files =
        Disk.list(folder).stream()
            .filter(file -> file.toString().endsWith(".mir") || CaseFinder.isIr(file))
            .toList();
    List<Case> cases = files.stream().map(FindingFolder::onlyCase).toList();
    List<Verdict> verdicts = oracle.statedInputsOnly().judge(cases);
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      Case subject = cases.get(i);
      Optional.of(verdicts.get(i))
          .filter(Failure::isBackendFault)
          .or(() -> recorded(file, subject))
          .ifPresentOrElse(
              verdict ->
                  put(Failure.of(subject, verdict), new Stored(file, () -> Neighbours.NONE, null)),
              () -> Disk.delete(file));
    }
  }

  /** The variants that release 0.1.0 kept under a finding were its hits without evidence. */
  private void takeVariants() {
    for (Path finding : Disk.list(folder.resolveSibling(FindingFolder.FINDINGS))) {
      List<Path> variants = FindingFolder.variantsIn(finding);
      if (!variants.isEmpty()) {
        variants.forEach(
            each ->
                Disk.copy(each, folder.resolve(finding.getFileName() + "-" + each.getFileName())));
        SavedFinding saved = SavedFinding.read(finding);
        saved
            .with(
                saved.id(),
                Math.max(0, saved.hits() - variants.size()),
                saved.reach(),
                saved.seeds(),
                saved.evidence())
            .write(finding);
        Disk.delete(variants.get(0).resolveSibling(""));
      }
    }
  }

  private static Optional<Verdict> recorded(Path file, Case subject) {
    String heading = Disk.read(file).lines().findFirst().orElse("");
    Matcher died = DIED.matcher(heading);
    Matcher wrong = WRONG.matcher(heading);
    if (died.matches()) {
      return Optional.of(new Verdict.Crash(died.group(1), died.group(2), ""));
    } else if (!wrong.matches() || subject.inputs().isEmpty()) {
      return Optional.empty();
    }
    Input input = subject.inputs().get(0).input();
    return Stream.of(Verdict.Symptom.values())
        .filter(symptom -> symptom.label().equals(wrong.group(1)))
        .<Verdict>map(it -> new Verdict.Miscompile(it, input, wrong.group(2), wrong.group(3)))
        .findFirst();
  }

  /** All that have not been set aside. */
  synchronized List<Failure> waiting() {
    List<Failure> open = new ArrayList<>(waiting.keySet());
    open.removeIf(setAside::contains);
    return open;
  }

  synchronized int waitingCount() {
    return waiting.size() - setAside.size();
  }

  synchronized Supplier<Neighbours> batchOf(Failure failure) {
    return Objects.requireNonNull(waiting.get(failure)).batch();
  }

  synchronized @Nullable String seedOf(Failure failure) {
    return Objects.requireNonNull(waiting.get(failure)).seed();
  }

  /** Gives up on a failure, which stays unsorted. */
  synchronized void setAside(Failure failure) {
    if (waiting.containsKey(failure)) {
      setAside.add(failure);
    }
  }

  synchronized void remove(Failure failure) {
    Stored stored = waiting.remove(failure);
    if (stored != null) {
      Disk.delete(stored.file());
    }
  }

  synchronized long untriaged() {
    return waiting.size();
  }

  synchronized void removeFolderIfEmpty() {
    // Deleting fails, as it should, where cases are left.
    folder.toFile().delete();
  }
}
