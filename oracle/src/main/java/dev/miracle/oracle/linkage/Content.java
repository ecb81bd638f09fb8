package dev.miracle.oracle.linkage;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One to eight bytes in a place. Of memory, the first is in the lowest bits.
 *
 * @param bits zero where they are not {@code defined}
 * @param symbol if present, the content is its address plus {@code bits}, in the machine's byte
 *     order
 */
public record Content(Place place, int length, long bits, long defined, @Nullable String symbol) {
  public static Content of(Place place, int length, long bits, long defined) {
    return new Content(place, length, bits & defined & mask(length), defined & mask(length), null);
  }

  public static Content address(Place place, int length, String symbol, long offset) {
    return new Content(place, length, offset, mask(length), symbol);
  }

  public static long mask(int length) {
    return -1L >>> (Long.SIZE - Byte.SIZE * length);
  }

  /** Turns a number into the bits of so many bytes of memory, and back. */
  public static long inByteOrder(long value, int length, boolean bigEndian) {
    return bigEndian
        ? Long.reverseBytes(value) >>> (Long.SIZE - Byte.SIZE * length)
        : value & mask(length);
  }

  public Content at(Place other) {
    return new Content(other, length, bits, defined, symbol);
  }

  /** What holds whichever of the two lists does. A place that only one names stays, undefined. */
  static List<Content> shared(List<Content> one, List<Content> other) {
    Map<Content, List<Content>> byPlace = new LinkedHashMap<>();
    for (List<Content> side : List.of(one, other)) {
      for (Content content : side) {
        Content blank = of(content.place, content.length, 0, 0);
        byPlace.computeIfAbsent(blank, absent -> new ArrayList<>()).add(content);
      }
    }
    List<Content> shared = new ArrayList<>();
    byPlace.forEach(
        (blank, sides) ->
            shared.add(sides.size() == 2 ? sides.get(0).shared(sides.get(1)) : blank));
    return shared;
  }

  private Content shared(Content other) {
    if (symbol != null || other.symbol != null) {
      return equals(other) ? this : of(place, length, 0, 0);
    }
    return of(place, length, bits, defined & other.defined & ~(bits ^ other.bits));
  }
}
