package dev.miracle.oracle.target;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --cpu} and {@code --features} ask for.
 *
 * @param varies whether each batch also gets a {@link Variation}
 */
public record ProcessorChoice(@Nullable String cpu, List<String> features, boolean varies) {
  public static final ProcessorChoice NONE = new ProcessorChoice(null, List.of(), false);

  private static final String VARY = "vary";

  /** Throws an {@link IllegalArgumentException} that says what is wrong with the text. */
  public static ProcessorChoice parse(@Nullable String cpu, @Nullable String features) {
    if (cpu != null && !cpu.matches("\\w[\\w.-]*")) {
      throw new IllegalArgumentException("'" + cpu + "' is no name of a processor");
    } else if (features == null || features.equals(VARY)) {
      if (features != null && cpu != null) {
        throw new IllegalArgumentException("'vary' draws the processors too, so name none");
      }
      return new ProcessorChoice(cpu, List.of(), features != null);
    }
    List<String> switches = List.of(features.split(",", -1));
    if (!switches.stream().allMatch(each -> each.matches("[+-]\\w[\\w.-]*"))) {
      throw new IllegalArgumentException(
          "'" + features + "' is neither 'vary' nor a list such as +fullfp16,-neon");
    }
    return new ProcessorChoice(cpu, switches, false);
  }

  public Target applyTo(Target target) {
    return cpu == null && features.isEmpty() ? target : target.withFlags(cpu, features, null);
  }
}
