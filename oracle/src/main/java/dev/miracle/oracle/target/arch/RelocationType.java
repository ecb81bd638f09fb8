package dev.miracle.oracle.target.arch;

import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One kind of ELF relocation: how its value is worked out, and which bits hold it. Writing the
 * value and reading an addend that is kept in place both follow from that.
 */
public final class RelocationType {
  /** What a place is read and written as. */
  public enum Word {
    BITS_16,
    BITS_32,
    BITS_64,
    /** 32 bits that are little-endian in any object. */
    A64,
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
      return fields.stream().mapToInt(field -> field.from + field.width).max().orElse(Long.SIZE);
    }
  }

  /** What the target's address is measured from, before the formula gets it. */
  public enum Origin {
    ZERO,
    THREAD_POINTER,
    STATIC_BASE
  }

  /**
   * One pointer-sized word of a GOT entry.
   *
   * @param type the relocation that fills it
   * @param routine what that refers to; null for the symbol that the entry stands for
   */
  public record GotWord(int type, @Nullable String routine) {}

  private static final long THUMB_J_BITS = 3L << 22;

  private final Layout layout;
  private final int spareBits;
  private final LongBinaryOperator formula;
  private final boolean checked;
  private final Origin origin;
  private final List<GotWord> gotEntry;

  /**
   * Takes a {@code formula} of the place and the target.
   *
   * @param checked whether the value must fit as a signed number
   */
  RelocationType(
      Layout layout,
      LongBinaryOperator formula,
      boolean checked,
      Origin origin,
      List<GotWord> gotEntry) {
    this.origin = origin;
    this.gotEntry = gotEntry;
    this.layout = layout;
    this.spareBits = Long.SIZE - layout.valueBits();
    this.formula = formula;
    this.checked = checked;
  }

  public Origin origin() {
    return origin;
  }

  /**
   * The entry that this type refers to in place of its symbol; empty if it refers to the symbol.
   */
  public List<GotWord> gotEntry() {
    return gotEntry;
  }

  RelocationType from(Origin other) {
    return new RelocationType(layout, formula, checked, other, gotEntry);
  }

  RelocationType through(List<GotWord> entry) {
    return new RelocationType(layout, formula, checked, origin, entry);
  }

  public boolean reaches(long place, long target) {
    long value = formula.applyAsLong(place, target);
    return !checked || signExtended(value) == value;
  }

  /**
   * Makes the word at {@code offset}, which will lie at {@code place}, refer to {@code target}.
   *
   * @throws UnsupportedException if the target is out of reach
   */
  public void apply(ByteBuffer bytes, int offset, long place, long target) {
    if (!reaches(place, target)) {
      throw new UnsupportedException("the code is too long for one of its references");
    }
    long value = flipped(formula.applyAsLong(place, target));
    long word = read(bytes, offset);
    for (Field field : layout.fields) {
      word = word & ~(field.mask() << field.to) | (value >> field.from & field.mask()) << field.to;
    }
    switch (layout.word) {
      case BITS_16 -> bytes.putChar(offset, (char) word);
      case BITS_32 -> bytes.putInt(offset, (int) word);
      case A64 -> bytes.putInt(offset, littleEndian(bytes, (int) word));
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
    // The only addend in a halfword is an unsigned byte.
    return layout.word == Word.BITS_16 ? value : flipped(signExtended(value));
  }

  private long read(ByteBuffer bytes, int offset) {
    return switch (layout.word) {
      case BITS_16 -> bytes.getChar(offset);
      case BITS_32 -> bytes.getInt(offset);
      case A64 -> littleEndian(bytes, bytes.getInt(offset));
      case BITS_64 -> bytes.getLong(offset);
      case THUMB -> (long) bytes.getChar(offset) << 16 | bytes.getChar(offset + 2);
    };
  }

  /** Turns a word so that {@code bytes} reads and writes it with its lowest byte first. */
  public static int littleEndian(ByteBuffer bytes, int word) {
    return bytes.order() == ByteOrder.BIG_ENDIAN ? Integer.reverseBytes(word) : word;
  }

  private long signExtended(long value) {
    return value << spareBits >> spareBits;
  }

  /** A Thumb branch inverts two bits of a forward distance. */
  private long flipped(long value) {
    return layout.flips && value >= 0 ? value ^ THUMB_J_BITS : value;
  }
}
