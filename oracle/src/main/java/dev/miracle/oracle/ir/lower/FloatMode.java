package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Flag;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * What a function's attributes and llc's options allow of all its floating-point operations.
 *
 * @param flags a set of {@link Flag#mask}s
 * @param mayFlush whether a denormal may be taken for zero
 * @param estimates whether a division under {@code arcp} may become an estimate
 */
record FloatMode(int flags, boolean mayFlush, boolean estimates) {
  /** By attribute. The option of llc is the same after {@code -enable-}. */
  static final Map<String, Integer> SWITCHES =
      Map.of(
          "no-nans-fp-math", Flag.NNAN.mask(),
          "no-infs-fp-math", Flag.NINF.mask(),
          "no-signed-zeros-fp-math", Flag.NSZ.mask(),
          "approx-func-fp-math", Flag.AFN.mask(),
          "unsafe-fp-math",
              Flag.REASSOC.mask()
                  | Flag.NSZ.mask()
                  | Flag.ARCP.mask()
                  | Flag.CONTRACT.mask()
                  | Flag.AFN.mask());

  private static final Pattern FLUSHING = Pattern.compile("preserve-?sign|positive-?zero|dynamic");
  private static final String ROOT_ESTIMATES = "+use-reciprocal-square-root";

  /** What either allows is allowed, since releases differ in which of the two prevails. */
  static FloatMode of(IrFunction function, Target target, List<String> options) {
    FloatMode mode = new FloatMode(0, false, target.features().contains(ROOT_ESTIMATES));
    for (IrAttribute attribute : function.attributes().ofFunction()) {
      mode = mode.with(attribute.name(), Objects.requireNonNullElse(attribute.argument(), ""));
    }
    for (int i = 0; i < options.size(); i++) {
      String[] sides = options.get(i).replaceFirst("^--?(enable-)?", "").split("=", 2);
      boolean hasNext = i + 1 < options.size() && !options.get(i + 1).startsWith("-");
      mode =
          mode.with(sides[0], sides.length > 1 ? sides[1] : hasNext ? options.get(i + 1) : "true");
    }
    // Where precision may be lost, 32-bit Arm computes single floats on its vector unit too.
    boolean usesVectorUnit =
        target.machine().flushesVectorDenormals()
            && (Processors.of(function.attributes().ofFunction(), target).seemsToHave("neonfp")
                || (mode.flags & Flag.REASSOC.mask()) != 0);
    return usesVectorUnit ? new FloatMode(mode.flags, true, mode.estimates) : mode;
  }

  private FloatMode with(String name, String value) {
    int added =
        value.equalsIgnoreCase("true") || value.equals("1") ? SWITCHES.getOrDefault(name, 0) : 0;
    return new FloatMode(
        flags
            | added
            | (name.equals("fp-contract") && value.equals("fast") ? Flag.CONTRACT.mask() : 0),
        mayFlush || (name.startsWith("denormal") && FLUSHING.matcher(value).find()),
        estimates || name.equals("reciprocal-estimates") || value.contains(ROOT_ESTIMATES));
  }
}
