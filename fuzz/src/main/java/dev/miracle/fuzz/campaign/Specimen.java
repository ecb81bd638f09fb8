package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.selector.mir.MachineFunction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A generated function with its {@link Features}, which are found once, and only if asked for. */
final class Specimen {
  private final MachineFunction function;
  private final long fingerprint;
  private @Nullable BitSet features;

  Specimen(MachineFunction function) {
    this(function, Features.fingerprint(function));
  }

  Specimen(MachineFunction function, long fingerprint) {
    this.function = function;
    this.fingerprint = fingerprint;
  }

  MachineFunction function() {
    return function;
  }

  long fingerprint() {
    return fingerprint;
  }

  BitSet features() {
    if (features == null) {
      features = Features.of(function);
    }
    return features;
  }

  /** True for one in {@code odds} functions, and always for the same ones. */
  boolean isOneIn(int odds) {
    return (fingerprint >>> Integer.SIZE) % odds == 0;
  }
}
