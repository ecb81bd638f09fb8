package dev.miracle.oracle.target.aarch64;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * SVE's registers, as further units of 128 bits after those of the machine. The first of a Z
 * register is its Q register. The guest's arch.h has the same order.
 */
public final class ScalableRegisters {
  public static final int GRANULE = 128;

  private static final int Z_UNITS = 16;
  private static final int P_UNITS = 2;
  private static final int FIRST_Z = AArch64.MACHINE.unitCount();
  private static final int FIRST_P = FIRST_Z + Registers.Q.size() * Z_UNITS;

  private record View(int unit, int bits) {}

  /** Registers are compared by identity. */
  private static final Map<View, PhysicalRegister> VIEWS = new ConcurrentHashMap<>();

  /** In a list of registers that a callee keeps, it stands for all of Z8 to Z23 and P4 to P15. */
  public static final PhysicalRegister KEPT = predicate(4, 0, GRANULE);

  private ScalableRegisters() {}

  public static PhysicalRegister vector(int number, int granule) {
    return granule == 0
        ? Registers.Q.get(number)
        : view("z", number, granule, new View(FIRST_Z + number * Z_UNITS + granule, GRANULE));
  }

  /**
   * A predicate has 16 {@code bits} for each granule of a vector, up to two granules of its own.
   */
  public static PhysicalRegister predicate(int number, int granule, int bits) {
    return view("p", number, granule, new View(FIRST_P + number * P_UNITS + granule, bits));
  }

  private static PhysicalRegister view(String prefix, int number, int granule, View view) {
    return VIEWS.computeIfAbsent(
        view,
        unused ->
            new PhysicalRegister(
                prefix + number + (granule == 0 ? "" : "." + granule),
                PhysicalRegister.Role.VALUE,
                Registers.FPR,
                view.unit,
                0,
                view.bits,
                number));
  }

  static boolean hasSlot(int slot) {
    return slot >= 2 * FIRST_Z;
  }

  /** Of 64 bits of the guest's register file, as in {@code z8 from bit 128}. */
  static String slotName(int slot) {
    boolean isVector = slot < 2 * FIRST_P;
    int index = slot - 2 * (isVector ? FIRST_Z : FIRST_P);
    int slots = 2 * (isVector ? Z_UNITS : P_UNITS);
    return "%s%d from bit %d"
        .formatted(isVector ? "z" : "p", index / slots, index % slots * Long.SIZE);
  }
}
