package dev.miracle.fuzz.issue.driver;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.IntStream;

/** V0 to V31, each as it lies in memory after {@code str q}. */
record NeonVectorFile(boolean isBigEndian) implements AArch64VectorFile {
  @Override
  public String declaration() {
    return "u64 v[32][2];";
  }

  @Override
  public Optional<String> member(int slot) {
    int half = isBigEndian ? 1 - slot % 2 : slot % 2;
    return slot >= FIRST_SLOT && slot < END_OF_SLOTS
        ? Optional.of("v[%d][%d]".formatted((slot - FIRST_SLOT) / 2, half))
        : Optional.empty();
  }

  @Override
  public List<String> junk() {
    String half = isBigEndian ? "1 - i % 2" : "i % 2";
    return List.of("for (int i = 0; i < 64; i++) cpu.v[i / 2][" + half + "] = junk(64 + i);");
  }

  @Override
  public String macro(SortedSet<Integer> slots, String general) {
    IntStream vectors =
        slots.subSet(FIRST_SLOT, END_OF_SLOTS).stream()
            .mapToInt(slot -> (slot - FIRST_SLOT) / 2)
            .distinct();
    return ".macro registers op\n  ldr x30, =driver_cpu\n"
        + DriverAssembly.forEach(vectors, "\\op q\\n, [x30, #256 + 16 * \\n]")
        + general
        + ".endm\n\n";
  }
}
