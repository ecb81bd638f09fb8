package dev.miracle.oracle.target;

import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes a target as one word, and reads it back. */
final class TargetIds {
  private static final Pattern FEATURE = Pattern.compile("[+-][\\w.-]+");
  private static final Pattern SETTING =
      Pattern.compile("(cpu)=([\\w.-]+)|(float-abi)=(soft|hard)|(vector-bits)=(\\d{3,4})");
  private static final String TRIPLE = "triple=";

  private TargetIds() {}

  static String print(Target target) {
    Target preset = target.preset();
    List<String> features = target.features();
    List<String> given = target.cpu() == null ? preset.features() : List.of();
    boolean extendsPreset =
        target.triple().equals(preset.triple())
            && features.size() >= given.size()
            && features.subList(0, given.size()).equals(given);
    List<String> parts = new ArrayList<>();
    parts.add(extendsPreset ? preset.architectureName() : TRIPLE + target.triple());
    if (target.cpu() != null) {
      parts.add("cpu=" + target.cpu());
    }
    parts.addAll(features.subList(extendsPreset ? given.size() : 0, features.size()));
    if (target.floatAbi() != null) {
      parts.add("float-abi=" + target.floatAbi());
    }
    if (target.vectorBits() != Target.LEAST_VECTOR_BITS) {
      parts.add("vector-bits=" + target.vectorBits());
    }
    return String.join(",", parts);
  }

  static Optional<Target> parse(String id) {
    List<String> parts = List.of(id.split(",", -1));
    List<String> features = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    for (String part : parts.subList(1, parts.size())) {
      if (FEATURE.matcher(part).matches()) {
        features.add(part);
      } else if (SETTING.matcher(part).matches()) {
        String[] halves = part.split("=", 2);
        settings.put(halves[0], halves[1]);
      } else {
        return Optional.empty();
      }
    }
    String cpu = settings.get("cpu");
    String floatAbi = settings.get("float-abi");
    int bits = Integer.parseInt(settings.getOrDefault("vector-bits", "128"));
    String first = parts.get(0);
    try {
      Optional<Target> target =
          first.startsWith(TRIPLE)
              ? Optional.of(
                  Target.configured(first.substring(TRIPLE.length()), cpu, features, floatAbi))
              : Target.PRESETS.stream()
                  .filter(preset -> preset.architectureName().equals(first))
                  .map(preset -> preset.withFlags(cpu, features, floatAbi))
                  .findFirst();
      return target.map(it -> it.withVectorBits(bits));
    } catch (UnsupportedException otherTriple) {
      return Optional.empty();
    }
  }
}
