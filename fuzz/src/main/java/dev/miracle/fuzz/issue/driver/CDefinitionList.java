package dev.miracle.fuzz.issue.driver;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Source text in C, from which the functions that nobody calls can be left out. */
final class CDefinitionList {
  /** A blank line before one that is not indented, or the start of a row of floats.c. */
  private static final Pattern BOUNDARY =
      Pattern.compile("(?<=\\n\\n)(?=\\S)|(?m)(?=^(?:OPERATION|TEST)\\()");

  private static final Pattern FUNCTION =
      Pattern.compile("\\A(?://.*\\n)*(?:\\w.*[ *](\\w+)\\([^;{]*\\) \\{|[A-Z]+\\((\\w+),)");
  private static final Pattern PROTOTYPE = Pattern.compile("(?m)^\\w.*\\);$");
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** {@code name} is empty for a part that is no function. */
  private record Part(String name, String text) {}

  private final List<Part> parts;

  CDefinitionList(String source) {
    parts = BOUNDARY.splitAsStream(source).map(text -> new Part(nameOf(text), text)).toList();
  }

  private static String nameOf(String text) {
    Matcher function = FUNCTION.matcher(text);
    return !function.find()
        ? ""
        : Objects.requireNonNullElse(function.group(1), "float_" + function.group(2));
  }

  boolean defines(String function) {
    return parts.stream().anyMatch(part -> part.name.equals(function));
  }

  /** The text without the functions that {@code user} does not need. */
  String neededBy(String user) {
    Set<String> needed = new HashSet<>(Set.of(""));
    String kept = "";
    while (needed.addAll(words(user + "\n" + kept))) {
      kept =
          parts.stream()
              .filter(part -> needed.contains(part.name))
              .map(Part::text)
              .collect(Collectors.joining());
    }
    return kept;
  }

  private static List<String> words(String code) {
    String uses = PROTOTYPE.matcher(code.replaceAll("//.*", "")).replaceAll("");
    return WORD.matcher(uses).results().map(MatchResult::group).toList();
  }
}
