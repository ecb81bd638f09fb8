package dev.miracle.fuzz.triage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.miracle.fuzz.blame.Blamer;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.cases.CaseWriter;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the folder of each finding: the cases at once, and the evidence when there is time. */
public final class FindingFolder {
  public static final String CASE = "case.mir";
  static final String IR = "case.ll";
  private static final int FORMAT = 1;

  /** The content of {@code finding.json}. */
  record Stored(
      int format,
      String id,
      String verdict,
      String title,
      String detail,
      long hits,
      @Nullable String knownLink,
      String backend,
      List<String> arguments,
      Signature signature) {}

  private final Path campaign;
  private final Oracle oracle;
  private final Blamer blamer;
  private final Evidence evidence;
  private final ObjectMapper json = new ObjectMapper();

  FindingFolder(Path campaign, Oracle oracle, Blamer blamer) {
    this.campaign = campaign;
    this.oracle = oracle;
    this.blamer = blamer;
    evidence = new Evidence(oracle);
  }

  static String casePath(String id) {
    return "findings/" + id + "/" + CASE;
  }

  /** A case file that says what went wrong, on which backend, and what is right. */
  public static String caseText(Failure failure, String heading, Oracle oracle) {
    Verdict verdict = failure.verdict();
    return CaseWriter.write(
        failure.withResult(),
        List.of(heading, "With " + oracle.backend().version() + ", " + verdict.detail()));
  }

  void writeCases(Group group) {
    Diagnosis diagnosis = group.best();
    Disk.write(file(group, CASE), caseText(diagnosis.minimal(), diagnosis.title(), oracle));
    Disk.write(
        file(group, "original.mir"), caseText(diagnosis.original(), "Before minimizing.", oracle));
    writeRecord(group);
  }

  void writeRecord(Group group) {
    Finding finding = group.finding();
    KnownBug known = finding.known();
    Stored stored =
        new Stored(
            FORMAT,
            finding.id(),
            finding.verdict().label(),
            finding.title(),
            group.best().minimal().verdict().detail(),
            finding.hits(),
            known == null ? null : known.link(),
            oracle.backend().version(),
            oracle.backend().arguments(),
            group.best().signature());
    try {
      String text = json.writerWithDefaultPrettyPrinter().writeValueAsString(stored);
      Disk.write(file(group, "finding.json"), text + "\n");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  void writeEvidence(Group group) {
    Diagnosis diagnosis = group.best();
    Failure failure = diagnosis.minimal();
    Listings listings = new Listings(oracle.backend(), failure);
    Optional<String> ir = listings.ir();
    Optional<String> disassembly = listings.disassembly();
    write(group, IR, ir);
    write(group, "trace.txt", listings.trace());
    write(group, "disassembly.txt", disassembly);
    write(group, "before.mir", blamer.mirBefore(diagnosis.blame(), failure));
    write(group, "after.mir", blamer.mirAfter(diagnosis.blame(), failure));
    write(group, "crash.txt", listings.crashLog());
    write(group, listings.readsIr() ? "test.ll" : "test.mir", listings.litTest(diagnosis.title()));
    Report report =
        new Report(
            diagnosis,
            oracle.backend(),
            listings.compileCommand(),
            disassembly,
            evidence.gather(failure, ir.map(unused -> file(group, IR))));
    Disk.write(file(group, "issue.md"), report.issue(listings.readsIr() ? ir : Optional.empty()));
    Disk.write(file(group, "README.md"), report.readme());
  }

  /** What an earlier, larger case of the finding left must not outlive it. */
  private void write(Group group, String name, Optional<String> text) {
    Path file = file(group, name);
    text.ifPresentOrElse(present -> Disk.write(file, present), () -> Disk.delete(file));
  }

  private Path file(Group group, String name) {
    return campaign.resolve(casePath(group.id)).resolveSibling(name);
  }
}
