package dev.miracle.fuzz.triage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.input.InputLine;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code finding.json}. A folder without that file is no finding.
 *
 * @param size the instructions of the minimal case, without copies and returns
 * @param input with {@code expected} and {@code actual}, only for a miscompile
 * @param highestRule whether, of several rules of llc that the failure needs, the highest is named
 */
public record SavedFinding(
    int format,
    String id,
    String verdict,
    String title,
    String detail,
    long hits,
    @Nullable String knownLink,
    String target,
    String backend,
    List<String> arguments,
    int size,
    @Nullable String input,
    @Nullable String expected,
    @Nullable String actual,
    Signature signature,
    boolean highestRule) {
  public static final String FILE = "finding.json";
  private static final int FORMAT = 1;

  public SavedFinding(
      int format,
      String id,
      String verdict,
      String title,
      String detail,
      long hits,
      @Nullable String knownLink,
      String target,
      String backend,
      List<String> arguments,
      int size,
      @Nullable String input,
      @Nullable String expected,
      @Nullable String actual,
      Signature signature) {
    this(
        format, id, verdict, title, detail, hits, knownLink, target, backend, arguments, size,
        input, expected, actual, signature, false);
  }

  static SavedFinding of(String id, Diagnosis diagnosis, Backend backend) {
    Failure minimal = diagnosis.minimal();
    Verdict.Miscompile wrong = minimal.verdict() instanceof Verdict.Miscompile it ? it : null;
    return new SavedFinding(
        FORMAT,
        id,
        minimal.verdict().kind().label(),
        diagnosis.title(),
        minimal.verdict().detail(),
        0,
        null,
        minimal.subject().platform().id(),
        backend.version(),
        backend.arguments(),
        minimal.size(),
        wrong == null ? null : InputLine.print(minimal.input()),
        wrong == null ? null : wrong.expected(),
        wrong == null ? null : wrong.actual(),
        diagnosis.signature(),
        true);
  }

  /** Throws {@code InputException} if the file is missing, damaged or of a newer format. */
  public static SavedFinding read(Path folder) {
    return JsonFile.read(folder.resolve(FILE), SavedFinding.class, FORMAT, SavedFinding::complete);
  }

  /** A file may lack {@code highestRule} and the signature's core. */
  private static void complete(JsonNode stored) {
    if (stored instanceof ObjectNode finding && !finding.has("highestRule")) {
      finding.put("highestRule", false);
    }
    if (stored.get("signature") instanceof ObjectNode signature && !signature.has("core")) {
      signature.putNull("core");
    }
  }

  public void write(Path folder) {
    JsonFile.write(folder.resolve(FILE), this);
  }

  public SavedFinding with(String otherId, long otherHits, @Nullable String otherLink) {
    return new SavedFinding(
        format,
        otherId,
        verdict,
        title,
        detail,
        otherHits,
        otherLink,
        target,
        backend,
        arguments,
        size,
        input,
        expected,
        actual,
        signature,
        highestRule);
  }

  /** Whether blaming the case again could name another rule of the same llc. */
  boolean mayNameLowerRule() {
    return !highestRule && signature.blame().rule() != null && arguments.contains("--llc");
  }

  /** The blamed passes and rule, and why. */
  public String blame() {
    return signature.blame().place() + ". " + signature.blame().reason();
  }

  /** Rules count only within one build, since each build of llc numbers them anew. */
  public boolean isSameBug(SavedFinding other) {
    Signature own = backend.equals(other.backend) ? signature : signature.portable();
    return target.equals(other.target)
        && (own.isSameBug(other.signature)
            || (highestRule != other.highestRule
                && (mayNameLowerRule() || other.mayNameLowerRule())
                && signature.portable().isSameBug(other.signature)));
  }
}
