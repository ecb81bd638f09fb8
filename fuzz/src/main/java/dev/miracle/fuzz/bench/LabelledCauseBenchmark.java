package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Groups the cases of a corpus, each of which has a label for its cause. */
public final class LabelledCauseBenchmark {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private record Diagnosed(String cause, List<String> keys) {}

  private final Path labels;
  private final Consumer<String> out;
  private final List<Set<String>> findings = new ArrayList<>();

  /** Each line of {@code labels} has a case, from that file's folder, a tab and a cause. */
  public LabelledCauseBenchmark(Path labels, Consumer<String> out) {
    this.labels = labels;
    this.out = out;
  }

  /** Groups what fails under any of one build's {@code configurations}, as a merge does. */
  public void measure(List<Backend> configurations, Pattern only) {
    List<Diagnosed> all = new ArrayList<>();
    for (Backend backend : configurations) {
      try (Oracle oracle = new Oracle(Timeouts.forLikelyHangs(backend))) {
        Diagnoser diagnoser = new Diagnoser(oracle);
        for (String line :
            Disk.read(labels)
                .lines()
                .filter(each -> !each.startsWith("#"))
                .filter(only.asPredicate())
                .toList()) {
          String[] fields = line.split("\t", -1);
          if (fields.length != 2) {
            throw new InputException(
                labels.toString(), "expected a case, a tab and a cause: " + line);
          }
          Failure.judged(
                  oracle.statedInputsOnly(),
                  FindingFolder.onlyCase(labels.resolveSibling(fields[0])))
              .ifPresent(
                  failure -> {
                    Diagnosis diagnosis = diagnoser.diagnoseWithCore(failure, LIMIT, () -> false);
                    // Two selectors that make one mistake need a fix each.
                    all.add(
                        new Diagnosed(
                            backend.configuration().selector() + " " + fields[1],
                            diagnosis.evidence().keys()));
                    out.accept(
                        "%s %s: %s %s"
                            .formatted(
                                String.join(" ", backend.arguments()),
                                fields[0],
                                diagnosis.title(),
                                diagnosis.evidence().keys()));
                  });
        }
      }
    }
    String build = configurations.get(0).configuration().program();
    List<Set<String>> own =
        Evidence.connected(all, Diagnosed::keys).stream()
            .map(
                each -> each.stream().map(it -> build + " " + it.cause).collect(Collectors.toSet()))
            .toList();
    new CauseScore(own).lines(build).forEach(out);
    findings.addAll(own);
  }

  public String total() {
    List<String> lines = new CauseScore(findings).lines("corpus");
    return lines.get(lines.size() - 1);
  }
}
