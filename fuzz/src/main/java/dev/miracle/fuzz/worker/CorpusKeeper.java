package dev.miracle.fuzz.worker;

import dev.miracle.fuzz.search.CorpusFolder;
import dev.miracle.fuzz.search.CoverageSettings;
import dev.miracle.fuzz.search.DrawnFunction;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Measures a worker's {@code llc}, and keeps the functions that reach something new. */
final class CorpusKeeper {
  final Coverage coverage;
  private final CorpusFolder folder;
  private final BitSet changed;

  CorpusKeeper(CoverageSettings coverageSettings, Target target, Path scratch) throws IOException {
    Path log =
        Files.copy(
            Path.of(coverageSettings.plan()),
            scratch.resolve("blocks"),
            StandardCopyOption.REPLACE_EXISTING);
    coverage = new Coverage(log, target);
    coverage.addReached(BitSet.valueOf(coverageSettings.reached()));
    folder = new CorpusFolder(Path.of(coverageSettings.corpus()));
    changed = BitSet.valueOf(coverageSettings.changed());
  }

  /** What earlier runs have kept. */
  List<Path> files() {
    return folder.groups().stream().flatMap(List::stream).toList();
  }

  /** The function's file, if it is kept. The edits of one that fails would mostly fail alike. */
  Optional<Path> offer(DrawnFunction drawn, Case subject, Verdict verdict) {
    int[] firsts = coverage.takeFirsts(subject.program());
    return firsts.length == 0 || !(verdict instanceof Verdict.Pass)
        ? Optional.empty()
        : Optional.of(
            folder.add(
                subject,
                drawn.generated().fingerprint(),
                Arrays.stream(firsts).anyMatch(changed::get)));
  }
}
