package dev.miracle.oracle.target;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What LLVM's processors have, and which of its features imply which, for one of its backends. */
final class FeatureTable {
  static final FeatureTable AARCH64 = new FeatureTable("aarch64.features");
  static final FeatureTable ARM = new FeatureTable("arm.features");

  private final Map<String, List<String>> implied = new HashMap<>();
  private final Map<String, List<String>> processors = new LinkedHashMap<>();

  private FeatureTable(String resource) {
    for (TableRow row : TableRow.read(resource)) {
      for (String name : row.names()) {
        if (name.startsWith("+")) {
          implied.put(name.substring(1), row.words());
        } else {
          processors.put(name, row.words());
        }
      }
    }
  }

  Set<String> processors() {
    return processors.keySet();
  }

  Optional<List<String>> ofProcessor(String cpu) {
    return Optional.ofNullable(processors.get(cpu));
  }

  /** Whether the feature stands for others, as a version of the architecture does. */
  boolean impliesOthers(String feature) {
    return implied.containsKey(feature);
  }

  /**
   * Applies switches in order, as LLVM does: {@code +a} adds all that {@code a} implies, and {@code
   * -a} removes all that implies {@code a}.
   *
   * @param alsoImplied implications beyond the table's
   */
  Set<String> apply(List<String> switches, Map<String, List<String>> alsoImplied) {
    Set<String> on = new HashSet<>();
    for (String each : switches) {
      String name = nameOf(each);
      if (each.startsWith("-")) {
        on.removeIf(other -> closure(other, alsoImplied).contains(name));
      } else {
        on.addAll(closure(name, alsoImplied));
      }
    }
    return Set.copyOf(on);
  }

  /** Whether the switches give a feature one value, whatever the processor has. */
  boolean decides(List<String> switches, String feature) {
    return switches.stream()
        .anyMatch(
            each ->
                each.startsWith("-")
                    ? closure(feature, Map.of()).contains(nameOf(each))
                    : closure(nameOf(each), Map.of()).contains(feature));
  }

  private static String nameOf(String featureSwitch) {
    boolean signed = featureSwitch.startsWith("+") || featureSwitch.startsWith("-");
    return featureSwitch.substring(signed ? 1 : 0);
  }

  private Set<String> closure(String feature, Map<String, List<String>> alsoImplied) {
    Set<String> all = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(feature));
    while (!open.isEmpty()) {
      String next = open.pop();
      if (all.add(next)) {
        open.addAll(implied.getOrDefault(next, List.of()));
        open.addAll(alsoImplied.getOrDefault(next, List.of()));
      }
    }
    return all;
  }
}
