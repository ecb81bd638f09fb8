package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.selector.mir.MachineFunction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A generated function with its {@link FunctionFeatures}, which are found once, and only if asked
 * for.
 */
public final class GeneratedFunction {
  private final MachineFunction function;
  private final long fingerprint;
  private @Nullable BitSet features;

  public GeneratedFunction(MachineFunction function) {
    this(function, FunctionFeatures.fingerprint(function));
  }

  public GeneratedFunction(MachineFunction function, long fingerprint) {
    this.function = function;
    this.fingerprint = fingerprint;
  }

  public MachineFunction function() {
    return function;
  }

  public long fingerprint() {
    return fingerprint;
  }

  public BitSet features() {
    if (features == null) {
      features = FunctionFeatures.of(function);
    }
    return features;
  }

  /** True for one in {@code odds} functions, and always for the same ones. */
  boolean isOneIn(int odds) {
    return (fingerprint >>> Integer.SIZE) % odds == 0;
  }
}
