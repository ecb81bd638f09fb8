package dev.miracle.oracle.backend.llc;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads what the user's arguments for llc say of the machine. */
final class TargetFlags {
  private static final Pattern NAME =
      Pattern.compile("--?(mtriple|march|mcpu|mattr|float-abi|target-abi|meabi)");

  private TargetFlags() {}

  /** Those that choose the architecture, its features or its ABI. A response file may do so. */
  static List<String> among(List<String> arguments) {
    List<String> chosen = new ArrayList<>();
    boolean isValue = false;
    for (String word : arguments) {
      if (isValue || word.startsWith("@") || NAME.matcher(word.split("=", 2)[0]).matches()) {
        chosen.add(word);
      }
      isValue = NAME.matcher(word).matches();
    }
    return chosen;
  }
}
