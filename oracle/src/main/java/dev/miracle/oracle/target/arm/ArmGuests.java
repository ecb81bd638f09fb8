package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.oracle.target.arch.GuestChoice;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How QEMU runs 32-bit Arm code. An A-profile processor also runs code for the R profile and for
 * the M profile before Armv8.1-M, whose unprivileged instructions are among its own.
 */
final class ArmGuests {
  private static final String NO_M_PROFILE =
      " does not run a Cortex-M55, as that of QEMU 11.1 does";
  private static final String BOARD_ARGUMENTS =
      "-M mps3-an547 -display none -monitor none -serial none -nic none"
          + " -semihosting-config enable=on,target=native -icount shift=0 -accel tcg,tb-size=32"
          + " -kernel";

  private static final Duration BOARD_TICK = Duration.ofMillis(2);

  private static final Guest ARMV5 = onLinux("armv5", "arm926");
  private static final Guest ARMV6 = onLinux("armv5", "arm1176");
  private static final Guest ARMV6_M = onLinux("thumb1", "cortex-m0").orElse("no Cortex-M0");
  private static final Guest ARMV7 = onLinux("arm", "cortex-a15");
  private static final Guest WIDEST = onLinux("arm", "max");

  /** The board comes first: its finer pages also catch a load from just past the end of memory. */
  private static final List<Guest> MVE =
      List.of(
          new Guest(
              "mve-board",
              "qemu-system-arm",
              List.of(BOARD_ARGUMENTS.split(" ")),
              BOARD_TICK,
              "no board"),
          onLinux("mve", "cortex-m55")
              .orElse("qemu-system-arm is missing, and qemu-arm" + NO_M_PROFILE));

  private static final List<Guest> MVE_BE =
      List.of(
          Guest.onLinux("mve-be", "qemu-armeb", "cortex-m55").orElse("qemu-armeb" + NO_M_PROFILE));

  private ArmGuests() {}

  static GuestChoice of(boolean isBigEndian, Predicate<String> has) {
    if (has.test("v8.1m.main")) {
      List<Guest> only = !has.test("thumb-mode") ? List.of() : isBigEndian ? MVE_BE : MVE;
      return new GuestChoice(only, only);
    } else if (isBigEndian) {
      return new GuestChoice(
          List.of(Guest.onLinux("arm-be", "qemu-armeb", "cortex-a15")),
          List.of(Guest.onLinux("arm-be", "qemu-armeb", "max")));
    }
    return new GuestChoice(plain(has), List.of(WIDEST));
  }

  private static List<Guest> plain(Predicate<String> has) {
    if (Stream.of("v8m", "thumb2", "vfp3d16sp", "hwdiv", "hwdiv-arm", "read-tp-tpidrurw")
        .anyMatch(has)) {
      return List.of(ARMV7);
    } else if (has.test("v6m")) {
      // Only a Cortex-M0 faults on every unaligned access, and it has no floating point.
      boolean fits = Stream.of("thumb-mode", "strict-align").allMatch(has) && !has.test("fpregs");
      return fits ? List.of(ARMV6_M, ARMV7) : List.of(ARMV7);
    }
    return List.of(has.test("v6") ? ARMV6 : ARMV5);
  }

  private static Guest onLinux(String image, String cpu) {
    return Guest.onLinux(image, "qemu-arm", cpu);
  }
}
