package dev.miracle.oracle.qemu;

import dev.miracle.oracle.platform.Platform;
import java.util.List;

/**
 * A processor for QEMU to emulate.
 *
 * @param qemuArguments what stands between the QEMU program and the guest's path
 */
public record Cpu(Platform platform, List<String> qemuArguments) {
  private static final int LEAST_VECTOR_BITS = 128;

  /** One that has next to nothing beyond the target's own instructions. */
  public static Cpu of(Platform platform) {
    return new Cpu(platform, platform.qemuArguments());
  }

  /** One with all that QEMU emulates for the target, and SVE vectors of at least this length. */
  public static Cpu widest(Platform platform, int leastVectorBits) {
    int bytes = Math.max(LEAST_VECTOR_BITS, leastVectorBits) / Byte.SIZE;
    return switch (platform) {
      case AARCH64 -> model(platform, "max,pauth-impdef=on,sve-default-vector-length=" + bytes);
      case ARM, THUMB2 -> model(platform, "max");
      case MVE, MVE_BE -> of(platform);
    };
  }

  private static Cpu model(Platform platform, String name) {
    return new Cpu(platform, List.of("-cpu", name));
  }
}
