package dev.miracle.fuzz.triage;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.fuzz.cause.BuildHistory;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.reach.Reach;
import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.IrProgram;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code finding.json}. A folder without that file is no finding.
 *
 * @param reach {@code optimized-ir}, {@code ir} or {@code mir}: the best that has been shown
 * @param size the instructions of the minimal case, without copies and returns
 * @param input with {@code expected} and {@code actual}, only for a miscompile
 * @param knownCase with {@code knownLink}, the entry of the known list that it is
 * @param evidence the keys of all its minimized failures, which hold for its {@code backend}
 * @param history null without {@code --baseline}
 */
public record SavedFinding(
    int format,
    String id,
    String verdict,
    String title,
    String detail,
    String reach,
    long hits,
    List<String> seeds,
    @Nullable String knownLink,
    @Nullable String knownCase,
    String target,
    String backend,
    List<String> arguments,
    int size,
    @Nullable String input,
    @Nullable String expected,
    @Nullable String actual,
    FailureSignature signature,
    List<String> evidence,
    @Nullable BuildHistory history) {
  public static final String FILE = "finding.json";

  /** Best first. */
  public static final List<String> REACHES = Stream.of(Reach.values()).map(Reach::label).toList();

  private static final int FORMAT = 1;

  static SavedFinding of(String id, Diagnosis diagnosis, Oracle oracle) {
    Backend backend = oracle.backend();
    Failure minimal = diagnosis.minimal();
    Verdict.Miscompile wrong = minimal.verdict() instanceof Verdict.Miscompile it ? it : null;
    boolean isIr = minimal.program() instanceof IrProgram || backend.sourceFormat().isIr();
    return new SavedFinding(
        FORMAT,
        id,
        minimal.verdict().kind().label(),
        diagnosis.title(),
        minimal.verdict().detail(),
        (isIr ? Reach.IR : Reach.MIR).label(),
        0,
        List.of(),
        null,
        null,
        minimal.subject().target().id(),
        backend.version(),
        backend.arguments(),
        minimal.size(),
        wrong == null ? null : minimal.program().inputs().print(minimal.input()),
        wrong == null ? null : wrong.expected(),
        wrong == null ? null : wrong.actual(),
        diagnosis.signature(),
        List.of(),
        BuildHistory.of(oracle, minimal).orElse(null));
  }

  /** Throws {@code InputException} if the file is missing, damaged or of a newer format. */
  public static SavedFinding read(Path folder) {
    return JsonFile.read(folder.resolve(FILE), SavedFinding.class, FORMAT, SavedFinding::complete);
  }

  /** Format 1 began without these fields. */
  private static void complete(JsonNode stored) {
    completeEntry(stored);
    if (stored instanceof ObjectNode finding && !finding.has("evidence")) {
      finding.putNull("history").putArray("evidence");
      if (finding.at("/signature/blame") instanceof ObjectNode blame) {
        blame.put("part", blame.hasNonNull("rule") ? "rule " + blame.get("rule").asText() : null);
        blame.putNull("flag").put("explanation", "");
      }
    }
  }

  /** The same for the fields that a summary repeats. */
  public static void completeEntry(JsonNode stored) {
    if (stored instanceof ObjectNode finding) {
      finding.putIfAbsent("knownCase", finding.nullNode());
      finding.putIfAbsent("reach", finding.textNode(Reach.MIR.label()));
      finding.putIfAbsent("seeds", finding.arrayNode());
    }
  }

  public void write(Path folder) {
    JsonFile.write(folder.resolve(FILE), this);
  }

  /** Its keys, which for a record from before they were stored follow from its case. */
  public List<String> keys(Path folder) {
    return evidence.isEmpty()
        ? Evidence.of(signature, FindingFolder.minimalIn(folder), null).keys()
        : evidence;
  }

  /** With what all the failures of the finding add up to. */
  public SavedFinding with(
      String otherId,
      long otherHits,
      String otherReach,
      Collection<String> otherSeeds,
      Collection<String> keys) {
    return new SavedFinding(
        format,
        otherId,
        verdict,
        title,
        detail,
        otherReach,
        otherHits,
        otherSeeds.stream().distinct().sorted().toList(),
        knownLink,
        knownCase,
        target,
        backend,
        arguments,
        size,
        input,
        expected,
        actual,
        signature,
        keys.stream().distinct().sorted().toList(),
        history);
  }

  SavedFinding knownAs(@Nullable KnownBug bug) {
    return new SavedFinding(
        format,
        id,
        verdict,
        title,
        detail,
        reach,
        hits,
        seeds,
        bug == null ? null : bug.link(),
        bug == null ? null : bug.file().toString(),
        target,
        backend,
        arguments,
        size,
        input,
        expected,
        actual,
        signature,
        evidence,
        history);
  }

  public static String better(String reach, String other) {
    return REACHES.indexOf(other) < REACHES.indexOf(reach) ? other : reach;
  }

  /** Whether the case also fails on every baseline. */
  @JsonIgnore
  public boolean isInBaseline() {
    return history != null && !history.isRegression();
  }

  /** Whether it is listed, or no regression. */
  @JsonIgnore
  public boolean isKnown() {
    return knownLink != null || isInBaseline();
  }

  /** The blamed passes and rule, and why. */
  public String blame() {
    return signature.blame().place() + ". " + signature.blame().reason();
  }
}
