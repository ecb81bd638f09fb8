package dev.miracle.fuzz.issue.driver;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** The vector registers in a driver for AArch64. They start at offset 256 of {@code cpu}. */
interface AArch64VectorFile {
  int FIRST_SLOT = 64;
  int END_OF_SLOTS = 128;

  String declaration();

  /** As {@link DriverAssembly#member}. */
  Optional<String> member(int slot);

  List<String> junk();

  /**
   * The macro {@code registers}, whose parameter is {@code ldr} or {@code str}.
   *
   * @param general the lines that move the general registers, which X30 points at
   */
  String macro(SortedSet<Integer> slots, String general);
}
