package dev.miracle.fuzz.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.oracle.process.ShellCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One finding on the page. Its folder has the rest of a listing that is cut short here. */
final class FindingCard {
  private static final int MOST_LINES = 80;
  private static final int MOST_COLUMNS = 300;
  private static final int DIFF_CONTEXT = 3;
  private static final List<String> LINKED =
      List.of(
          "README.md",
          "issue.md",
          "case.mir",
          "original.mir",
          "original.ll",
          "case.ll",
          "optimized.ll",
          "test.mir",
          "test.ll",
          "trace.txt",
          "variants");

  private static final Map<String, String> REACHES =
      Map.of("optimized-ir", "from optimized IR", "ir", "from IR", "mir", "from MIR only");

  final Summary.FindingEntry entry;
  final FindingStatus status;
  final SavedFinding found;
  private final Path folder;
  private final boolean isAmongOthers;

  /** {@code pagesTarget} is null on a page of several campaigns. */
  FindingCard(
      Path campaign,
      Summary.FindingEntry entry,
      FindingStatus status,
      @Nullable String pagesTarget) {
    this.entry = entry;
    this.status = status;
    folder = campaign.resolve(entry.casePath()).resolveSibling(".");
    found = SavedFinding.read(folder);
    isAmongOthers = !found.target().equals(pagesTarget);
  }

  /** What its closed row says of it: its kind, who can be hit, and whether it is a regression. */
  List<String> tags() {
    List<String> tags =
        new ArrayList<>(
            List.of(entry.verdict(), REACHES.getOrDefault(entry.reach(), entry.reach())));
    if (found.history() != null) {
      tags.add(found.history().isRegression() ? "regression" : "in the baseline");
    }
    return tags;
  }

  /** The rest of its closed row. The page's top names a target and a compiler that all share. */
  List<String> facts() {
    List<String> facts =
        new ArrayList<>(isAmongOthers ? List.of(found.target(), found.backend()) : List.of());
    if (status != FindingStatus.FIXED) {
      facts.add(NumberText.count(entry.hits(), "hit"));
    }
    String since = entry.since();
    if (since != null) {
      facts.add("found " + since.replaceAll("T.*", ""));
    }
    return facts;
  }

  /** Prose and code in turn. */
  List<String> blame() {
    return List.of(found.blame().split("`+", -1));
  }

  List<String> ir() {
    return clip(
        lines("case.ll").stream()
            .filter(line -> !line.startsWith(";"))
            .dropWhile(String::isBlank)
            .toList());
  }

  List<String> mir() {
    return clip(body("case.mir"));
  }

  List<String> listing(String file) {
    return clip(lines(file));
  }

  /**
   * What the blamed passes changed, as a unified diff without its header. From IR to MIR, all is
   * new.
   */
  List<String> diff() {
    List<String> before = dump("before");
    List<String> after = dump("after");
    if (before.isEmpty() || after.isEmpty()) {
      return List.of();
    } else if (isIr("before") != isIr("after")) {
      return clip(after.stream().map("+"::concat).toList());
    }
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "", "", before, DiffUtils.diff(before, after), DIFF_CONTEXT);
    return clip(diff.stream().skip(3).map(line -> line.startsWith("@@") ? "…" : line).toList());
  }

  private List<String> dump(String side) {
    return isIr(side) ? lines(side + ".ll") : body(side + ".mir");
  }

  private boolean isIr(String side) {
    return Files.exists(folder.resolve(side + ".ll"));
  }

  static String styleOf(String diffLine) {
    return diffLine.startsWith("+") ? "added" : diffLine.startsWith("-") ? "removed" : "";
  }

  String command() {
    List<String> words =
        new ArrayList<>(
            List.of("replay", folder.resolve(caseFile()).toAbsolutePath().normalize().toString()));
    words.addAll(found.arguments());
    return ShellCommand.ofMiracle(words);
  }

  /** The page's own name for it. */
  String anchor() {
    return (status == FindingStatus.FIXED ? "fixed-" : "") + entry.id();
  }

  private String caseFile() {
    return Path.of(entry.casePath()).getFileName().toString();
  }

  List<String> files() {
    return LINKED.stream().filter(name -> Files.exists(folder.resolve(name))).toList();
  }

  String link(String file) {
    return "./" + Path.of(entry.casePath()).resolveSibling(file);
  }

  /** A known bug's link is any text, and only a web address may be followed. */
  @Nullable String webLink() {
    String link = found.knownLink();
    return link != null && link.matches("https?://\\S+") ? link : null;
  }

  /** The instructions alone, where the file has one function and nothing that it refers to. */
  private List<String> body(String file) {
    List<String> all = lines(file).stream().filter(line -> !line.isBlank()).toList();
    if (all.stream().filter(line -> line.startsWith("body:")).count() != 1
        || all.stream().anyMatch(line -> line.strip().startsWith("@"))) {
      return all;
    }
    return all.stream()
        .dropWhile(line -> !line.startsWith("body:"))
        .filter(line -> line.startsWith("  "))
        .map(line -> line.substring(2))
        .toList();
  }

  private List<String> lines(String file) {
    try {
      return Files.readString(folder.resolve(file)).stripTrailing().lines().toList();
    } catch (NoSuchFileException absent) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> clip(List<String> lines) {
    int more = lines.size() - MOST_LINES;
    return Stream.concat(
            lines.stream().limit(MOST_LINES).map(FindingCard::clip),
            more > 0 ? Stream.of("… " + NumberText.count(more, "more line")) : Stream.empty())
        .toList();
  }

  private static String clip(String line) {
    return line.codePointCount(0, line.length()) <= MOST_COLUMNS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MOST_COLUMNS)) + "…";
  }
}
