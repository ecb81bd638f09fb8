package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.reach.ReachSearch;
import dev.miracle.fuzz.cause.reach.ReachedCase;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.issue.Reproducer;
import dev.miracle.fuzz.issue.Reproduction;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the folder of each finding: the cases at once, and the rest when there is time. */
public final class FindingFolder {
  public static final String FINDINGS = "findings";
  public static final String FIXED = "fixed";
  public static final String README = "README.md";
  static final String IR = "case.ll";
  private static final String CASE = "case";
  private static final String ORIGINAL = "original";

  private final Path findings;
  private final Oracle oracle;
  private final Diagnoser diagnoser;
  private final CrossChecks crossChecks;

  FindingFolder(Path campaign, Oracle oracle) {
    findings = campaign.resolve(FINDINGS);
    this.oracle = oracle;
    diagnoser = new Diagnoser(oracle.with(Timeouts.forSifting(oracle.backend())));
    crossChecks = new CrossChecks(oracle);
  }

  static String casePath(String id, Case minimal) {
    return FINDINGS + "/" + id + "/" + caseName(minimal);
  }

  static String caseName(Case minimal) {
    return CASE + CaseWriter.suffix(minimal);
  }

  /** The minimal case in a finding's folder. Beside one in MIR, {@code case.ll} is only its IR. */
  public static Path caseIn(Path finding) {
    return inEitherLanguage(finding, CASE);
  }

  public static Path originalIn(Path finding) {
    return inEitherLanguage(finding, ORIGINAL);
  }

  private static Path inEitherLanguage(Path finding, String stem) {
    Path mir = finding.resolve(stem + ".mir");
    Path ir = finding.resolve(stem + ".ll");
    return Files.exists(mir) || !Files.exists(ir) ? mir : ir;
  }

  public static Case minimalIn(Path finding) {
    return onlyCase(caseIn(finding));
  }

  /** The cases that release 0.1.0 grouped with a finding by their looks. */
  public static List<Path> variantsIn(Path finding) {
    return Disk.list(finding.resolve("variants"));
  }

  /** The case that a finding's {@code file} is about; any others are its callees. */
  public static Case onlyCase(Path file) {
    return CaseFile.read(file, null).cases().stream()
        .min(Comparator.comparing(each -> each.inputs().isEmpty()))
        .orElseThrow(() -> new InputException(file.toString(), "holds no case"));
  }

  /** A case file that says what went wrong, on which backend, and what is right. */
  public static String caseText(Failure failure, String heading, Oracle oracle) {
    Backend backend = oracle.backend().forProgram(failure.program());
    return CaseWriter.write(
        failure.withResult(),
        List.of(heading, "With " + describe(backend) + ", " + failure.verdict().detail()),
        backend.sourceFormat().dialect(failure.subject().target()));
  }

  /** A merge puts cases of several levels and selectors under one finding. */
  private static String describe(Backend backend) {
    List<String> settings = backend.configuration().settings();
    return backend.version() + (settings.isEmpty() ? "" : " and " + ShellCommand.of(settings));
  }

  /** The findings that earlier runs have left, by the names of their folders. */
  Map<String, SavedFinding> saved() {
    Map<String, SavedFinding> saved = new LinkedHashMap<>();
    for (Path folder : Disk.list(findings)) {
      if (Files.exists(folder.resolve(SavedFinding.FILE))) {
        saved.put(folder.getFileName().toString(), SavedFinding.read(folder));
      }
    }
    return saved;
  }

  Case minimal(String id) {
    return minimalIn(findings.resolve(id));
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

  boolean isComplete(OpenFinding finding) {
    return Files.exists(file(finding, README));
  }

  void writeCases(OpenFinding finding, Diagnosis diagnosis) {
    writeCase(finding, ORIGINAL, diagnosis.original(), "Before minimizing.");
    writeMinimal(finding, diagnosis);
  }

  void writeMinimal(OpenFinding finding, Diagnosis diagnosis) {
    Disk.delete(file(finding, README));
    writeCase(finding, CASE, diagnosis.minimal(), diagnosis.title());
    writeRecord(finding);
  }

  private void writeCase(OpenFinding finding, String stem, Failure failure, String heading) {
    write(
        finding,
        stem,
        CaseWriter.suffix(failure.subject()),
        Optional.of(caseText(failure, heading, oracle)));
  }

  void writeRecord(OpenFinding finding) {
    finding.saved().write(findings.resolve(finding.id));
  }

  void delete(OpenFinding finding) {
    Disk.delete(file(finding, SavedFinding.FILE));
    Disk.delete(findings.resolve(finding.id));
  }

  /** The README comes last, and so marks a folder as complete. */
  void complete(OpenFinding finding, Diagnosis diagnosis, BooleanSupplier stopped) {
    if (stopped.getAsBoolean() || !diagnosis.signature().isDiagnosed()) {
      return;
    }
    Failure failure = diagnosis.minimal();
    Backend backend = oracle.backend().forProgram(failure.program());
    FailureListings listings = new FailureListings(backend, failure);
    ReachedCase reached = reachOf(diagnosis, stopped);
    finding.reached(reached.reach().label());
    writeRecord(finding);
    Optional<String> shownInIr =
        Optional.ofNullable(reached.ir())
            .filter(it -> !it.equals(failure))
            .map(it -> caseText(it, new Diagnosis(it, it, diagnosis.blame()).title(), oracle));
    Optional<String> ir =
        shownInIr.filter(unused -> failure.program() instanceof MirProgram).or(listings::ir);
    if (failure.program() instanceof MirProgram) {
      write(finding, IR, ir);
    }
    write(
        finding,
        "optimized.ll",
        shownInIr.filter(unused -> failure.program() instanceof IrProgram));
    write(finding, "trace.txt", listings.trace(() -> minimal(finding.id)));
    write(finding, "disassembly.txt", listings.disassembly());
    write(
        finding, "test", listings.readsIr() ? ".ll" : ".mir", listings.litTest(diagnosis.title()));
    writePages(finding, diagnosis, reached, listings.compileCommand(), ir.isPresent());
  }

  private void writePages(
      OpenFinding finding,
      Diagnosis diagnosis,
      ReachedCase reached,
      String compileCommand,
      boolean hasIr) {
    Blamer blamer = diagnoser.blamer();
    Optional<String> before = blamer.codeBefore(diagnosis.blame(), diagnosis.minimal());
    Optional<String> after = blamer.codeAfter(diagnosis.blame(), diagnosis.minimal());
    writeDump(finding, "before", before);
    writeDump(finding, "after", after);
    Diagnosis filed = filed(diagnosis, reached.ir());
    Failure failure = filed.minimal();
    Reproduction reproduction =
        Reproducer.of(oracle.backend().forProgram(failure.program()), failure);
    write(
        finding,
        "crash.txt",
        Optional.of(reproduction.output())
            .filter(unused -> failure.verdict() instanceof Verdict.Crash));
    FindingPages pages =
        new FindingPages(
            diagnosis,
            reached.reach(),
            filed,
            oracle.backend(),
            reproduction,
            before.flatMap(old -> after.flatMap(now -> ChangedLines.between(old, now))),
            crossChecks.run(failure, hasIr ? Optional.of(file(finding, IR)) : Optional.empty()),
            finding.saved().history());
    Disk.write(file(finding, "issue.md"), pages.issue());
    Disk.write(file(finding, README), pages.readme(compileCommand));
  }

  /** A flag that names no rule counts steps, which differ from case to case. */
  private Diagnosis filed(Diagnosis diagnosis, @Nullable Failure inIr) {
    if (inIr == null || inIr.equals(diagnosis.minimal())) {
      return diagnosis;
    }
    Blame blame = diagnosis.blame();
    boolean holds = blame.flag() == null || blame.rule() != null;
    return new Diagnosis(inIr, inIr, holds ? blame : diagnoser.blamer().blame(inIr));
  }

  private ReachedCase reachOf(Diagnosis diagnosis, BooleanSupplier stopped) {
    Failure minimal = diagnosis.minimal();
    Backend backend = Timeouts.forVariantsOf(minimal, Timeouts.forTrials(oracle.backend()));
    UnaryOperator<List<Failure>> sameCause =
        failures -> diagnoser.explained(diagnosis.blame(), failures);
    return new ReachSearch(oracle.with(backend), sameCause, stopped)
        .find(minimal, diagnosis.original());
  }

  private void writeDump(OpenFinding finding, String stem, Optional<String> dump) {
    boolean isMir = dump.filter(ChangedLines::isMir).isPresent();
    write(finding, stem, isMir ? ".mir" : ".ll", dump);
  }

  private void write(OpenFinding finding, String stem, String suffix, Optional<String> text) {
    write(finding, stem + suffix, text);
    Disk.delete(file(finding, stem + (suffix.equals(".ll") ? ".mir" : ".ll")));
  }

  /** What an earlier, larger case of the finding left must not outlive it. */
  private void write(OpenFinding finding, String name, Optional<String> text) {
    Path file = file(finding, name);
    text.ifPresentOrElse(present -> Disk.write(file, present), () -> Disk.delete(file));
  }

  private Path file(OpenFinding finding, String name) {
    return findings.resolve(finding.id).resolve(name);
  }
}
