package dev.miracle.oracle.run.elf;

import static dev.miracle.oracle.run.elf.RelocationType.Word.BITS_32;
import static dev.miracle.oracle.run.elf.RelocationType.Word.BITS_64;
import static dev.miracle.oracle.run.elf.RelocationType.Word.THUMB;

import dev.miracle.oracle.run.elf.RelocationType.Field;
import dev.miracle.oracle.run.elf.RelocationType.Layout;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The relocations of a static link, by their numbers in the ELF ABIs of AArch64 and of Arm. */
public final class Relocations {
  private static final int ARM_ABS32 = 2;
  private static final int AARCH64_ABS64 = 257;
  private static final int TYPE_LIMIT = 320;

  private static final Layout DATA_32 = Layout.of(BITS_32, new Field(0, 32, 0));

  /** The top ten bits of ADD Xd, Xn, #imm. */
  private static final long ADD_IMMEDIATE = 0x244;

  private final @Nullable RelocationType[] types = new RelocationType[TYPE_LIMIT];

  private Relocations(int pointerBits) {
    if (pointerBits == Long.SIZE) {
      aarch64();
    } else {
      arm();
    }
  }

  public static Relocations forPointersOf(int bits) {
    return new Relocations(bits);
  }

  /** The number of the type that stores an address of so many bits. */
  public static int address(int bits) {
    return bits == Long.SIZE ? AARCH64_ABS64 : ARM_ABS32;
  }

  /**
   * The type of a number.
   *
   * @throws UnsupportedException if it is unknown
   */
  public RelocationType type(int number) {
    RelocationType type = number < TYPE_LIMIT ? types[number] : null;
    if (type == null) {
      throw new UnsupportedException("the code needs ELF relocation " + number);
    }
    return type;
  }

  private void aarch64() {
    Layout data64 = Layout.of(BITS_64, new Field(0, 64, 0));
    Layout adr = Layout.of(BITS_32, new Field(0, 2, 29), new Field(2, 19, 5));
    cut(data64, Relocations::absolute, AARCH64_ABS64);
    cut(DATA_32, Relocations::absolute, 258);
    cut(data64, Relocations::relative, 260);
    fitting(DATA_32, Relocations::relative, 261);
    // MOVW_UABS_G0 to G3, each but the last also without a check.
    for (int type = 263; type <= 269; type++) {
      cut(Layout.of(BITS_32, new Field((type - 263) / 2 * 16, 16, 5)), Relocations::absolute, type);
    }
    fitting(Layout.of(BITS_32, new Field(2, 19, 5)), Relocations::relative, 273, 280);
    fitting(adr, Relocations::relative, 274);
    fitting(Layout.of(BITS_32, new Field(2, 26, 0)), Relocations::relative, 282, 283);
    // ADD and the loads and stores of 8 to 128 bits take an offset in a page, divided by the size.
    int[][] byScale = {{277, 278}, {284}, {285}, {286}, {299}};
    for (int scale = 0; scale < byScale.length; scale++) {
      Layout offset = Layout.of(BITS_32, new Field(scale, 12, 10));
      cut(offset, (place, target) -> target & 0xfff, byScale[scale]);
    }
    // There is no GOT: ADRP finds the target's own page, and the load from the GOT becomes an ADD.
    fitting(adr, (place, target) -> (target >> 12) - (place >> 12), 275, 276, 311);
    Layout opcodeAndOffset = Layout.of(BITS_32, new Field(0, 22, 10));
    cut(opcodeAndOffset, (place, target) -> ADD_IMMEDIATE << 12 | target & 0xfff, 312);
  }

  private void arm() {
    cut(DATA_32, Relocations::absolute, ARM_ABS32, 38);
    cut(DATA_32, Relocations::relative, 3);
    fitting(Layout.of(BITS_32, new Field(2, 24, 0)), Relocations::relative, 28, 29);
    Field low = new Field(1, 11, 0);
    List<Field> call =
        List.of(
            low,
            new Field(12, 10, 16),
            new Field(22, 1, 11),
            new Field(23, 1, 13),
            new Field(24, 1, 26));
    fitting(new Layout(THUMB, true, call), Relocations::relative, 10, 30);
    Layout conditional =
        Layout.of(
            THUMB,
            low,
            new Field(12, 6, 16),
            new Field(18, 1, 13),
            new Field(19, 1, 11),
            new Field(20, 1, 26));
    fitting(conditional, Relocations::relative, 51);
    Field top = new Field(12, 4, 16);
    movePairs(Layout.of(BITS_32, new Field(0, 12, 0), top), 43);
    movePairs(
        Layout.of(THUMB, new Field(0, 8, 0), new Field(8, 3, 12), new Field(11, 1, 26), top), 47);
  }

  /** MOVW and MOVT of an address, then of a distance. */
  private void movePairs(Layout layout, int first) {
    cut(layout, Relocations::absolute, first);
    cut(layout, (place, target) -> target >> 16, first + 1);
    cut(layout, Relocations::relative, first + 2);
    cut(layout, (place, target) -> target - place >> 16, first + 3);
  }

  private static long absolute(long place, long target) {
    return target;
  }

  private static long relative(long place, long target) {
    return target - place;
  }

  private void cut(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, false), numbers);
  }

  private void fitting(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, true), numbers);
  }

  private void put(RelocationType type, int... numbers) {
    for (int number : numbers) {
      types[number] = type;
    }
  }
}
