package dev.miracle.oracle.run;

import dev.miracle.oracle.target.Target;
import java.util.List;

/**
 * A processor for QEMU to emulate.
 *
 * @param qemuArguments what stands between the QEMU program and the guest's path
 */
public record Cpu(Target target, List<String> qemuArguments) {
  private static final int LEAST_VECTOR_BITS = 128;

  /** One that has next to nothing beyond the target's own instructions. */
  public static Cpu of(Target target) {
    return new Cpu(target, target.qemuArguments());
  }

  /** One with all that QEMU emulates for the target, and SVE vectors of at least this length. */
  public static Cpu widest(Target target, int leastVectorBits) {
    int bytes = Math.max(LEAST_VECTOR_BITS, leastVectorBits) / Byte.SIZE;
    return switch (target) {
      case AARCH64 -> model(target, "max,pauth-impdef=on,sve-default-vector-length=" + bytes);
      case ARM, THUMB2 -> model(target, "max");
      case MVE, MVE_BE -> of(target);
    };
  }

  private static Cpu model(Target target, String name) {
    return new Cpu(target, List.of("-cpu", name));
  }
}
