package dev.miracle.selector.mir.text;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The LLVM IR at the top of a MIR file; its text is empty when there is none. */
public record IrModule(String text) {
  private static final Pattern TRIPLE =
      Pattern.compile(
          "^[ \\t]*+target[ \\t]++triple[ \\t]*+=[ \\t]*+\"([^\"\\n]++)\"", Pattern.MULTILINE);
  private static final Pattern METADATA =
      Pattern.compile(
          "^[ \\t]*+!(\\d++) *+= *+(?:distinct *+)?!\\{([^}\\n]*+)}", Pattern.MULTILINE);

  public @Nullable String triple() {
    Matcher matcher = TRIPLE.matcher(text);
    return matcher.find() ? matcher.group(1) : null;
  }

  /** What stands between the braces of each numbered metadata tuple, by its number. */
  Map<String, String> metadata() {
    Map<String, String> tuples = new HashMap<>();
    METADATA.matcher(text).results().forEach(tuple -> tuples.put(tuple.group(1), tuple.group(2)));
    return tuples;
  }
}
