package dev.miracle.oracle.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arguments of llc, sorted into those that choose the machine and the other flags. */
final class LlcArguments {
  private static final Set<String> OF_MACHINE = Set.of("mtriple", "march", "mcpu", "float-abi");

  /** They say what llc prints, where it goes and when it stops, and leave the code alone. */
  private static final Pattern OF_OUTPUT =
      Pattern.compile(
          "o|x|filetype|stop-(?:after|before)|debug(?:-only|-pass)?|(?:print|view|dot|time)-.*|stats.*"
              + "|.*(?:remarks|-print-|-dump|-view-).*|filter-print-funcs|simplify-mir|asm-(?:verbose|show-inst)"
              + "|show-mc-encoding|aarch64-neon-syntax|no-integrated-as|split-dwarf-(?:file|output)"
              + "|info-output-file|stack-usage-file|gisel-coverage-prefix|opaque-pointers");

  /** They make llc something else than a compiler from IR to code. */
  private static final Pattern OF_ANOTHER_JOB =
      Pattern.compile(
          "run-pass|passes|start-(?:after|before)|load(?:-pass-plugin)?|help.*|version");

  private static final Pattern LEVEL = Pattern.compile("-O=?(\\d)");

  private final Map<String, String> machine = new HashMap<>();
  private final List<String> features = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private @Nullable String obstacle;

  LlcArguments(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i).replaceFirst("^--", "-");
      // The value of -mattr may start with a minus sign.
      boolean valueFollows =
          word.startsWith("-")
              && !word.contains("=")
              && i + 1 < words.size()
              && (word.equals("-mattr") || !words.get(i + 1).matches("[-@%].*"));
      add(valueFollows ? word + "=" + words.get(++i) : word);
    }
  }

  private void add(String word) {
    String name = name(word);
    String value = word.substring(Math.min(word.length(), name.length() + "-=".length()));
    if (word.startsWith("-") && OF_OUTPUT.matcher(name).matches()) {
      return;
    } else if (!word.startsWith("-")
        || word.contains("%")
        || OF_ANOTHER_JOB.matcher(name).matches()) {
      obstacle = "llc's argument " + word + " is not supported";
    }
    if (name.equals("mattr")) {
      features.add(value);
    } else if (OF_MACHINE.contains(name)) {
      machine.put(name, value);
    } else {
      flags.add(LEVEL.matcher(word).replaceFirst("-O$1"));
    }
  }

  private static String name(String flag) {
    return flag.replaceAll("(?s)^--?|=.*", "");
  }

  /** That of {@code -mtriple}, {@code -march}, {@code -mcpu} or {@code -float-abi}. */
  @Nullable String value(String name) {
    return machine.get(name);
  }

  List<String> features() {
    return features;
  }

  /** Each as one word with one minus sign. */
  List<String> flags() {
    return flags;
  }

  /** Why llc does not compile a file under these arguments as Miracle could. */
  @Nullable String obstacle() {
    return obstacle;
  }

  /** The last value that {@code flags} give the option {@code name}. */
  static Optional<String> valueIn(List<String> flags, String name) {
    return new LlcArguments(flags)
        .flags.stream()
            .filter(flag -> flag.startsWith("-" + name + "="))
            .map(flag -> flag.substring(name.length() + "-=".length()))
            .reduce((earlier, later) -> later);
  }
}
