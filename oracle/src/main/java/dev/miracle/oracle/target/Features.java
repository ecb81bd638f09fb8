package dev.miracle.oracle.target;

import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The features of a configuration, after the defaults and implications that llc applies. */
final class Features {
  private static final int MOST_REMEMBERED = 4096;
  private static final Map<Target, Features> KNOWN = new ConcurrentHashMap<>();

  private final Triple triple;
  private final List<String> switches;
  private final Set<String> on;

  private final @Nullable String unknownCpu;

  Features(
      String tripleText,
      @Nullable String cpu,
      List<String> switches,
      Map<String, List<String>> alsoImplied) {
    this.switches = switches;
    triple = Triple.parse(tripleText);
    List<String> all =
        Stream.concat(triple.defaults(cpu, alsoImplied).stream(), switches.stream()).toList();
    on = triple.table().apply(all, alsoImplied);
    boolean isKnown =
        cpu == null
            || alsoImplied.containsKey("cpu=" + cpu)
            || triple.table().ofProcessor(cpu).isPresent();
    unknownCpu = isKnown ? null : cpu;
  }

  static Features of(Target target) {
    if (KNOWN.size() > MOST_REMEMBERED) {
      KNOWN.clear();
    }
    return KNOWN.computeIfAbsent(
        target, it -> new Features(it.triple(), it.cpu(), it.features(), it.alsoImplied()));
  }

  Triple triple() {
    return triple;
  }

  boolean has(String feature) {
    // On AArch64 only these two change how values are passed.
    boolean matters = !triple.is64Bit() || feature.equals("fp-armv8") || feature.equals("neon");
    if (unknownCpu != null && matters && !triple.table().decides(switches, feature)) {
      throw new UnsupportedException(
          "the processor %s is unknown, so +%s or -%s has to be stated"
              .formatted(unknownCpu, feature, feature));
    }
    return on.contains(feature);
  }

  /** With an unknown processor, by the triple and the switches alone. */
  boolean seemsToHave(String feature) {
    return on.contains(feature);
  }

  boolean hasUnknownCpu() {
    return unknownCpu != null;
  }

  boolean isThumb1() {
    return on.contains("thumb-mode") && !on.contains("thumb2");
  }

  /** The name of the machine that has these registers and this instruction set. */
  String architectureName() {
    String name;
    if (triple.is64Bit()) {
      name = "aarch64";
    } else if (on.contains("v8.1m.main")) {
      name = "mve";
    } else if (isThumb1() && !triple.isBigEndian()) {
      name = "thumb1";
    } else {
      name = on.contains("thumb-mode") ? "thumb2" : "arm";
    }
    return triple.isBigEndian() ? name + "-be" : name;
  }
}
