package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The cases on which Miracle itself failed, each kept beside its stack trace. Any thread may add.
 */
public final class OwnFaults {
  public static final String FOLDER = "faults";
  private static final String TRACE = ".error";

  /** A fault that most functions meet must not fill the disk. */
  private static final int MOST_OF_A_KIND = 20;

  private final Path folder;
  private final Map<String, List<String>> filesByFault = new TreeMap<>();

  /** Takes up the faults that earlier runs have left in {@code campaign}. */
  public OwnFaults(Path campaign) {
    folder = campaign.resolve(FOLDER);
    for (Path file : Disk.list(folder)) {
      String name = String.valueOf(file.getFileName());
      if (name.endsWith(TRACE)) {
        filesOf(Disk.read(file)).add(name.substring(0, name.length() - TRACE.length()));
      }
    }
  }

  public synchronized void add(Case subject, Verdict.OwnFault fault) {
    List<String> files = filesOf(fault.trace());
    if (files.size() < MOST_OF_A_KIND) {
      String name = UUID.randomUUID() + CaseWriter.suffix(subject);
      Disk.write(folder.resolve(name), CaseWriter.write(subject, List.of(fault.detail())));
      Disk.write(folder.resolve(name + TRACE), fault.trace());
      files.add(name);
    }
  }

  /** The exception's class and where it was thrown tell faults apart; its message may vary. */
  private List<String> filesOf(String trace) {
    String place =
        trace.lines().filter(line -> line.startsWith("\tat dev.miracle")).findFirst().orElse("");
    String fault = trace.replaceFirst("(?s)[:\\n].*", "") + place.replace('\t', ' ');
    return filesByFault.computeIfAbsent(fault, unused -> new ArrayList<>());
  }

  /** A line for each fault. */
  public synchronized List<String> describe() {
    return filesByFault.entrySet().stream()
        .map(
            each ->
                "internal error, please report it with %s/%s and its %s file: %s"
                    .formatted(FOLDER, each.getValue().get(0), TRACE, each.getKey()))
        .toList();
  }
}
