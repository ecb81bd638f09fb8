package dev.miracle.oracle.target.aarch64;

import dev.miracle.oracle.target.arch.Guest;

/** How QEMU runs AArch64 code. */
public final class AArch64Guests {
  public static final Guest LINUX =
      Guest.onLinux(
          "aarch64",
          "qemu-aarch64",
          "cortex-a57",
          "max,pauth-impdef=on,sve-default-vector-length=" + Guest.VECTOR_BYTES);

  private AArch64Guests() {}
}
