package dev.miracle.fuzz.issue.driver;

import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Z0 to Z31 and P0 to P15 at their longest, in words of 64 bits with the lowest first. */
final class SveVectorFile implements AArch64VectorFile {
  private static final int VECTORS = 32;
  private static final int PREDICATES = 16;

  /** Word {@code index} of a register. */
  private record Word(boolean isPredicate, int register, int index) {
    int offset() {
      return (isPredicate ? 256 + 32 * register : 768 + 256 * register) + Long.BYTES * index;
    }
  }

  private final boolean isBigEndian;
  private final Map<Integer, Word> bySlot = new TreeMap<>();

  SveVectorFile(boolean isBigEndian, int vectorBits) {
    this.isBigEndian = isBigEndian;
    for (int index = 0; index < vectorBits / Long.SIZE; index++) {
      for (int n = 0; n < VECTORS; n++) {
        bySlot.put(slot(ScalableRegisters.vector(n, index / 2), index), new Word(false, n, index));
      }
      for (int n = 0; n < PREDICATES && index * Long.SIZE < vectorBits / Byte.SIZE; n++) {
        bySlot.put(slot(predicate(n, index / 2), index), new Word(true, n, index));
      }
    }
  }

  private static PhysicalRegister predicate(int number, int granule) {
    return ScalableRegisters.predicate(number, granule, ScalableRegisters.GRANULE);
  }

  private static int slot(PhysicalRegister granule, int index) {
    return 2 * granule.unit() + index % 2;
  }

  @Override
  public String declaration() {
    return "u64 p[16][4], z[32][32];";
  }

  @Override
  public Optional<String> member(int slot) {
    return Optional.ofNullable(bySlot.get(slot))
        .map(it -> "%s[%d][%d]".formatted(it.isPredicate ? "p" : "z", it.register, it.index));
  }

  @Override
  public List<String> junk() {
    return List.of(
        "for (int i = 0; i < 64; i++) cpu.p[i / 4][i %% 4] = junk(%d + i);"
            .formatted(slot(predicate(0, 0), 0)),
        "for (int i = 0; i < 1024; i++)",
        "  cpu.z[i / 32][i %% 32] = junk(i %% 32 < 2 ? 64 + i / 32 * 2 + i %% 32 : %d + i);"
            .formatted(slot(ScalableRegisters.vector(0, 1), 0) - 2));
  }

  /** SVE moves a whole register with its lowest byte first, in either byte order. */
  @Override
  public String macro(SortedSet<Integer> slots, String general) {
    List<Word> used = slots.stream().filter(bySlot::containsKey).map(bySlot::get).toList();
    String swap =
        DriverAssembly.forEach(
            used.stream().filter(unused -> isBigEndian).mapToInt(Word::offset),
            "ldr x0, [x30, #\\n]",
            "rev x0, x0",
            "str x0, [x30, #\\n]");
    return "  .arch armv8-a+sve\n.macro registers op\n  ldr x30, =driver_cpu\n"
        + either(general, swap)
        + DriverAssembly.forEach(
            registers(used, true), "ldr x0, =driver_cpu + 256 + 32 * \\n", "\\op p\\n, [x0]")
        + DriverAssembly.forEach(
            registers(used, false), "ldr x0, =driver_cpu + 768 + 256 * \\n", "\\op z\\n, [x0]")
        + either(swap, general)
        + ".endm\n\n";
  }

  private static IntStream registers(List<Word> used, boolean predicates) {
    return used.stream()
        .filter(word -> word.isPredicate == predicates)
        .mapToInt(Word::register)
        .sorted()
        .distinct();
  }

  private static String either(String whenStoring, String whenLoading) {
    return (whenStoring.isEmpty() ? "" : ".ifc \\op, str\n" + whenStoring + ".endif\n")
        + (whenLoading.isEmpty() ? "" : ".ifc \\op, ldr\n" + whenLoading + ".endif\n");
  }
}
