package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Writes the folder of each finding: the cases at once, and the evidence when there is time. */
public final class FindingFolder {
  public static final String CASE = "case.mir";
  static final String IR = "case.ll";
  public static final String FINDINGS = "findings";
  public static final String FIXED = "fixed";
  private static final String README = "README.md";

  private final Path findings;
  private final Oracle oracle;
  private final Blamer blamer;
  private final CrossChecks crossChecks;

  FindingFolder(Path campaign, Oracle oracle, Blamer blamer) {
    findings = campaign.resolve(FINDINGS);
    this.oracle = oracle;
    this.blamer = blamer;
    crossChecks = new CrossChecks(oracle);
  }

  static String casePath(String id) {
    return FINDINGS + "/" + id + "/" + CASE;
  }

  /** A case file that says what went wrong, on which backend, and what is right. */
  public static String caseText(Failure failure, String heading, Oracle oracle) {
    Verdict verdict = failure.verdict();
    return CaseWriter.write(
        failure.withResult(),
        List.of(heading, "With " + describe(oracle.backend()) + ", " + verdict.detail()),
        oracle.backend().sourceFormat().dialect(failure.subject().target()));
  }

  /** A merge puts cases of several levels and selectors under one finding. */
  private static String describe(Backend backend) {
    List<String> settings = backend.configuration().settings();
    return backend.version() + (settings.isEmpty() ? "" : " and " + ShellCommand.of(settings));
  }

  /** The findings that earlier runs have left, each with the name of its folder as its id. */
  List<SavedFinding> saved() {
    List<SavedFinding> saved = new ArrayList<>();
    for (Path folder : Disk.list(findings)) {
      if (Files.exists(folder.resolve(SavedFinding.FILE))) {
        SavedFinding read = SavedFinding.read(folder);
        saved.add(read.with(folder.getFileName().toString(), read.hits()));
      }
    }
    return saved;
  }

  List<Case> variants(SavedFinding saved) {
    return Variants.in(findings.resolve(saved.id())).stream().map(FindingFolder::onlyCase).toList();
  }

  Case minimal(SavedFinding saved) {
    return onlyCase(findings.resolve(saved.id()).resolve(CASE));
  }

  /** The case that a finding's {@code file} is about; any others are its callees. */
  public static Case onlyCase(Path file) {
    return CaseFile.read(file, null).cases().stream()
        .findFirst()
        .orElseThrow(() -> new InputException(file.toString(), "holds no case"));
  }

  String unusedId(String stem) {
    String id = stem;
    for (int n = 2; isTaken(id); n++) {
      id = stem + "-" + n;
    }
    return id;
  }

  /** What outlives a fix often minimizes to the fixed finding's id. */
  private boolean isTaken(String id) {
    return Stream.of(findings, findings.resolveSibling(FIXED))
        .anyMatch(folder -> Files.exists(folder.resolve(id).resolve(SavedFinding.FILE)));
  }

  boolean hasEvidence(FindingBuilder finding) {
    return Files.exists(file(finding, README));
  }

  void writeCases(FindingBuilder finding, Diagnosis diagnosis) {
    String original = caseText(diagnosis.original(), "Before minimizing.", oracle);
    Disk.write(file(finding, "original.mir"), original);
    writeMinimal(finding, diagnosis);
  }

  void writeMinimal(FindingBuilder finding, Diagnosis diagnosis) {
    Disk.delete(file(finding, README));
    Disk.write(file(finding, CASE), caseText(diagnosis.minimal(), diagnosis.title(), oracle));
    writeRecord(finding);
  }

  /** Of the finding's case and another, keeps the one that the finding is not going to show. */
  void keepVariant(FindingBuilder finding, Diagnosis other, boolean isBetter) {
    Variants variants = new Variants(findings.resolve(finding.id));
    FailureSignature shown = finding.saved().signature();
    if (isBetter) {
      variants.retire(shown, other.signature());
    } else {
      variants.offer(shown, other.signature(), caseText(other.minimal(), other.title(), oracle));
    }
  }

  void writeRecord(FindingBuilder finding) {
    finding.saved().write(findings.resolve(finding.id));
  }

  /** The README comes last, and so marks a folder as complete. */
  void writeEvidence(FindingBuilder finding, Diagnosis diagnosis, BooleanSupplier stopped) {
    if (stopped.getAsBoolean() || !diagnosis.signature().isDiagnosed()) {
      return;
    }
    Failure failure = diagnosis.minimal();
    FailureListings listings = new FailureListings(oracle.backend(), failure);
    Optional<String> ir = listings.ir();
    Optional<String> disassembly = listings.disassembly();
    write(finding, IR, ir);
    write(finding, "trace.txt", listings.trace());
    write(finding, "disassembly.txt", disassembly);
    write(finding, "before.mir", blamer.mirBefore(diagnosis.blame(), failure));
    write(finding, "after.mir", blamer.mirAfter(diagnosis.blame(), failure));
    write(finding, "crash.txt", listings.crashLog());
    write(
        finding, listings.readsIr() ? "test.ll" : "test.mir", listings.litTest(diagnosis.title()));
    FindingPages pages =
        new FindingPages(
            diagnosis,
            oracle.backend(),
            listings.compileCommand(),
            disassembly,
            crossChecks.run(failure, ir.map(unused -> file(finding, IR))));
    Disk.write(file(finding, "issue.md"), pages.issue(listings.readsIr() ? ir : Optional.empty()));
    Disk.write(file(finding, README), pages.readme());
  }

  /** What an earlier, larger case of the finding left must not outlive it. */
  private void write(FindingBuilder finding, String name, Optional<String> text) {
    Path file = file(finding, name);
    text.ifPresentOrElse(present -> Disk.write(file, present), () -> Disk.delete(file));
  }

  private Path file(FindingBuilder finding, String name) {
    return findings.resolve(finding.id).resolve(name);
  }
}
