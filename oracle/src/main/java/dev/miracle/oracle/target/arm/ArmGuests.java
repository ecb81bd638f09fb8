package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.arch.Guest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How QEMU runs 32-bit Arm code. */
public final class ArmGuests {
  public static final Guest ARM_LINUX = onLinux("arm");
  public static final Guest THUMB_LINUX = onLinux("thumb2");
  public static final Guest MVE_BOARD = onBoard("mve", null);
  public static final Guest MVE_BE_BOARD = onBoard("mve-be", "no QEMU runs big-endian MVE");

  private ArmGuests() {}

  private static Guest onLinux(String image) {
    return Guest.onLinux(image, "qemu-arm", "cortex-a15", "max");
  }

  /** The board has one processor, a Cortex-M55. */
  private static Guest onBoard(String image, @Nullable String obstacle) {
    String line =
        "-M mps3-an547 -display none -monitor none -serial none -nic none"
            + " -semihosting-config enable=on,target=native -icount shift=0 -accel tcg,tb-size=32"
            + " -kernel";
    List<String> arguments = List.of(line.split(" "));
    return new Guest(image, "qemu-system-arm", arguments, arguments, obstacle);
  }
}
