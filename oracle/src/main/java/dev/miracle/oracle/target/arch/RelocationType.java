package dev.miracle.oracle.target.arch;

import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * One kind of ELF relocation: how its value is worked out, and which bits hold it. Writing the
 * value and reading an addend that is kept in place both follow from that.
 */
public final class RelocationType {
  /** What a place is read and written as. */
  public enum Word {
    BITS_32,
    BITS_64,
    /** Two halfwords, the first being the upper half. */
    THUMB
  }

  /** The value's {@code width} bits from {@code from} lie in the word from bit {@code to}. */
  public record Field(int from, int width, int to) {
    long mask() {
      return -1L >>> Long.SIZE - width;
    }
  }

  /** Where the value lies in a word. With {@code flips}, as in a Thumb BL, see {@link #flipped}. */
  public record Layout(Word word, boolean flips, List<Field> fields) {
    public static Layout of(Word word, Field... fields) {
      return new Layout(word, false, List.of(fields));
    }

    int valueBits() {
      return fields.stream().mapToInt(field -> field.from + field.width).max().orElseThrow();
    }
  }

  private static final long THUMB_J_BITS = 3L << 22;

  private final Layout layout;
  private final int spareBits;
  private final LongBinaryOperator formula;
  private final boolean checked;

  /**
   * Takes a {@code formula} of the place and the target.
   *
   * @param checked whether the value must fit as a signed number
   */
  RelocationType(Layout layout, LongBinaryOperator formula, boolean checked) {
    this.layout = layout;
    this.spareBits = Long.SIZE - layout.valueBits();
    this.formula = formula;
    this.checked = checked;
  }

  /**
   * Makes the word at {@code offset}, which will lie at {@code place}, refer to {@code target}.
   *
   * @throws UnsupportedException if the target is out of reach
   */
  public void apply(ByteBuffer bytes, int offset, long place, long target) {
    long value = formula.applyAsLong(place, target);
    if (checked && signExtended(value) != value) {
      throw new UnsupportedException("the code is too long for one of its references");
    }
    value = flipped(value);
    long word = read(bytes, offset);
    for (Field field : layout.fields) {
      word = word & ~(field.mask() << field.to) | (value >> field.from & field.mask()) << field.to;
    }
    switch (layout.word) {
      case BITS_32 -> bytes.putInt(offset, (int) word);
      case BITS_64 -> bytes.putLong(offset, word);
      case THUMB -> bytes.putChar(offset, (char) (word >> 16)).putChar(offset + 2, (char) word);
    }
  }

  public long addendAt(ByteBuffer bytes, int offset) {
    long word = read(bytes, offset);
    long value = 0;
    for (Field field : layout.fields) {
      value |= (word >> field.to & field.mask()) << field.from;
    }
    return flipped(signExtended(value));
  }

  private long read(ByteBuffer bytes, int offset) {
    return switch (layout.word) {
      case BITS_32 -> bytes.getInt(offset);
      case BITS_64 -> bytes.getLong(offset);
      case THUMB -> (long) bytes.getChar(offset) << 16 | bytes.getChar(offset + 2);
    };
  }

  private long signExtended(long value) {
    return value << spareBits >> spareBits;
  }

  /** A Thumb branch inverts two bits of a forward distance. */
  private long flipped(long value) {
    return layout.flips && value >= 0 ? value ^ THUMB_J_BITS : value;
  }
}
