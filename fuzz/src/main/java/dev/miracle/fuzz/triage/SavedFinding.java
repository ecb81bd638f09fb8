package dev.miracle.fuzz.triage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.SameCause;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.input.InputLine;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code finding.json}. A folder without that file is no finding.
 *
 * @param size the instructions of the minimal case, without copies and returns
 * @param input with {@code expected} and {@code actual}, only for a miscompile
 * @param knownCase with {@code knownLink}, the entry of the known list that it is
 */
public record SavedFinding(
    int format,
    String id,
    String verdict,
    String title,
    String detail,
    long hits,
    @Nullable String knownLink,
    @Nullable String knownCase,
    String target,
    String backend,
    List<String> arguments,
    int size,
    @Nullable String input,
    @Nullable String expected,
    @Nullable String actual,
    FailureSignature signature) {
  public static final String FILE = "finding.json";
  private static final int FORMAT = 1;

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
        null,
        minimal.subject().target().id(),
        backend.version(),
        backend.arguments(),
        minimal.size(),
        wrong == null ? null : InputLine.print(minimal.input()),
        wrong == null ? null : wrong.expected(),
        wrong == null ? null : wrong.actual(),
        diagnosis.signature());
  }

  /** Throws {@code InputException} if the file is missing, damaged or of a newer format. */
  public static SavedFinding read(Path folder) {
    return JsonFile.read(folder.resolve(FILE), SavedFinding.class, FORMAT, SavedFinding::complete);
  }

  /** Format 1 began without {@code knownCase}. */
  private static void complete(JsonNode stored) {
    if (stored instanceof ObjectNode finding && !finding.has("knownCase")) {
      finding.putNull("knownCase");
    }
  }

  public void write(Path folder) {
    JsonFile.write(folder.resolve(FILE), this);
  }

  public SavedFinding with(String otherId, long otherHits) {
    return with(otherId, otherHits, knownLink, knownCase);
  }

  SavedFinding knownAs(@Nullable KnownBug bug) {
    return bug == null
        ? with(id, hits, null, null)
        : with(id, hits, bug.link(), bug.file().toString());
  }

  private SavedFinding with(
      String otherId, long otherHits, @Nullable String link, @Nullable String listed) {
    return new SavedFinding(
        format, otherId, verdict, title, detail, otherHits, link, listed, target, backend,
        arguments, size, input, expected, actual, signature);
  }

  /** Whether there is evidence that the finding in one folder is that in the other. */
  public static boolean hasCauseOf(Path folder, Path earlierFolder) {
    SavedFinding found = read(folder);
    SavedFinding earlier = read(earlierFolder);
    return found.backend.equals(earlier.backend)
        && found.target.equals(earlier.target)
        && SameCause.holds(
            found.signature, outline(folder), earlier.signature, outline(earlierFolder));
  }

  private static CaseOutline outline(Path folder) {
    return CaseOutline.of(FindingFolder.onlyCase(folder.resolve(FindingFolder.CASE)));
  }

  /** The blamed passes and rule, and why. */
  public String blame() {
    return signature.blame().place() + ". " + signature.blame().reason();
  }

  /** Rules count only within one build, since each build of llc numbers them anew. */
  public boolean isSameBug(SavedFinding other) {
    FailureSignature own = backend.equals(other.backend) ? signature : signature.portable();
    return target.equals(other.target) && own.isSameBug(other.signature);
  }
}
