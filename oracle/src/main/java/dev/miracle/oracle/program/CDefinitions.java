package dev.miracle.oracle.program;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a C file defines its functions, which IR without debug information does not say. */
final class CDefinitions {
  private static final Pattern TOKEN =
      Pattern.compile(
          "//.*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:[^\"\\\\\\n"
              + "]++|\\\\.)*+\"?|'(?:[^'\\\\\\n"
              + "]++|\\\\.)*+'?|#(?:.*\\\\\\R)*+.*+|([\\w$]++)(\\s*+\\()?|[{};]");

  private CDefinitions() {}

  /**
   * The line of each name that has a parenthesis after it in the head of a body. Some are no
   * functions, and one that a macro defines is missing.
   */
  static Map<String, Integer> lines(String text) {
    Map<String, Integer> lines = new LinkedHashMap<>();
    Map<String, Integer> head = new LinkedHashMap<>();
    int depth = 0;
    int line = 1;
    int counted = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      for (; counted < token.start(); counted++) {
        line += text.charAt(counted) == '\n' ? 1 : 0;
      }
      char first = text.charAt(token.start());
      if (token.group(2) != null && depth == 0) {
        head.put(token.group(1), line);
      } else if (first == '{' || first == '}' || first == ';') {
        lines.putAll(first == '{' ? head : Map.of());
        head = head.isEmpty() ? head : new LinkedHashMap<>();
        depth = Math.max(0, depth + (first == '{' ? 1 : first == '}' ? -1 : 0));
      }
    }
    return lines;
  }
}
