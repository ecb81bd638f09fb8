package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the options of a backend over the flags that a program in LLVM IR brings along. */
final class LlcFlags {
  private static final Pattern LEVEL = Pattern.compile("--?O=?(\\d)");
  private static final String LEVEL_NAME = "O";
  private static final String ABORT = "global-isel-abort";
  private static final Set<String> SELECTOR_NAMES =
      Set.of(
          "global-isel", "fast-isel", ABORT, "fast-isel-abort", "aarch64-enable-global-isel-at-O");
  private static final Set<String> MACHINE_NAMES =
      Set.of("mtriple", "march", "mcpu", "mattr", "float-abi");
  private static final int DEFAULT_LEVEL = 2;

  private LlcFlags() {}

  /** The level and the selector of {@code options}, whether or not the user stated them. */
  static List<String> of(LlcOptions options) {
    return forIr(options.withOpt(options.opt()).withIsel(options.isel()), List.of());
  }

  /**
   * The flags that hold, less those for the machine, which the program's target stands for. To put
   * them through again changes nothing.
   */
  static List<String> forIr(LlcOptions options, List<String> own) {
    List<String> flags = own;
    if (options.stated().contains(LlcOptions.Setting.OPT)) {
      flags = overridden(flags, List.of("-O" + options.opt()));
    }
    if (options.stated().contains(LlcOptions.Setting.ISEL)) {
      flags = overridden(without(flags, SELECTOR_NAMES), options.isel().flags());
    }
    return without(overridden(flags, options.extraArguments()), MACHINE_NAMES);
  }

  /** Older releases refuse an option that is given twice. */
  static List<String> overridden(List<String> flags, List<String> others) {
    return Stream.concat(without(flags, names(others)).stream(), others.stream()).toList();
  }

  private static Set<String> names(List<String> flags) {
    return flags.stream()
        .filter(LlcFlags::isOption)
        .map(LlcFlags::name)
        .collect(Collectors.toSet());
  }

  /** A value that is a word of its own goes with its option. */
  private static List<String> without(List<String> flags, Set<String> names) {
    List<String> kept = new ArrayList<>();
    boolean drops = false;
    for (String word : flags) {
      drops = isOption(word) ? names.contains(name(word)) : drops;
      if (!drops) {
        kept.add(word);
      }
    }
    return kept;
  }

  static int level(List<String> flags) {
    return flags.stream()
        .map(LEVEL::matcher)
        .filter(Matcher::matches)
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .reduce(DEFAULT_LEVEL, (earlier, later) -> later);
  }

  /** The selector that llc tries first. */
  static LlcOptions.Isel selector(List<String> flags, Target target) {
    boolean isUnoptimized = level(flags) == 0;
    Optional<Boolean> global = isOn(flags, "global-isel");
    Optional<Boolean> fast = isOn(flags, "fast-isel");
    if (fast.orElse(false)) {
      return LlcOptions.Isel.FAST;
    } else if (global.orElse(isUnoptimized && target.machine().pointerType().bits() == Long.SIZE)) {
      return LlcOptions.Isel.GLOBAL;
    }
    return fast.orElse(isUnoptimized) ? LlcOptions.Isel.FAST : LlcOptions.Isel.DAG;
  }

  /** Whether they ask for GlobalISel, and not for SelectionDAG where that gives up. */
  static boolean forbidsFallback(List<String> flags) {
    return isOn(flags, "global-isel").orElse(false) && value(flags, ABORT).orElse("1").equals("1");
  }

  private static Optional<Boolean> isOn(List<String> flags, String name) {
    return value(flags, name).map(value -> !value.equals("0") && !value.equalsIgnoreCase("false"));
  }

  private static Optional<String> value(List<String> flags, String name) {
    String value = null;
    for (int i = 0; i < flags.size(); i++) {
      String word = flags.get(i);
      if (isOption(word) && name(word).equals(name)) {
        boolean valueFollows = i + 1 < flags.size() && !isOption(flags.get(i + 1));
        value =
            word.contains("=")
                ? word.substring(word.indexOf('=') + 1)
                : valueFollows ? flags.get(i + 1) : "1";
      }
    }
    return Optional.ofNullable(value);
  }

  private static boolean isOption(String word) {
    return word.startsWith("-");
  }

  private static String name(String option) {
    return LEVEL.matcher(option).matches() ? LEVEL_NAME : option.replaceAll("^--?|=.*", "");
  }
}
