package dev.miracle.selector.arm.isa;

import java.util.ArrayList;
import java.util.List;

/**
 * An encoding as the manual draws it, highest bit first: fixed bits, and letters for those of the
 * operands. A letter's rightmost place takes the lowest bit.
 */
final class BitPattern {
  /** Neighbouring bits that one operand fills, from bit {@code from} of its value on. */
  record Run(int from, int position, long mask) {}

  private final String bits;

  BitPattern(String drawn) {
    bits = drawn.replace(" ", "");
    if (bits.length() != 0 && bits.length() != Short.SIZE && bits.length() != Integer.SIZE) {
      throw new IllegalArgumentException(bits.length() + " bits in " + drawn);
    }
  }

  int bytes() {
    return bits.length() / Byte.SIZE;
  }

  boolean has(char letter) {
    return bits.indexOf(letter) >= 0;
  }

  int fixedBits() {
    int word = 0;
    for (int i = 0; i < bits.length(); i++) {
      word = word << 1 | (bits.charAt(i) == '1' ? 1 : 0);
    }
    return word;
  }

  /** Where both halves of a value from {@link OperandKind#split} go. */
  Run[] runs(char letter) {
    List<Run> runs = new ArrayList<>();
    addRuns(letter, 0, runs);
    addRuns(Character.toUpperCase(letter), Integer.SIZE, runs);
    return runs.toArray(new Run[0]);
  }

  private void addRuns(char letter, int firstBit, List<Run> runs) {
    int from = firstBit;
    int last = bits.lastIndexOf(letter);
    while (last >= 0) {
      int width = 1;
      while (width <= last && bits.charAt(last - width) == letter) {
        width++;
      }
      runs.add(new Run(from, bits.length() - 1 - last, (1L << width) - 1));
      from += width;
      last = bits.lastIndexOf(letter, last - width);
    }
  }
}
