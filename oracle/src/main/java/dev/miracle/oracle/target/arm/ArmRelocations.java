package dev.miracle.oracle.target.arm;

import static dev.miracle.oracle.target.arch.RelocationType.Word.BITS_32;
import static dev.miracle.oracle.target.arch.RelocationType.Word.THUMB;

import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.Relocations;
import java.util.List;

/** The numbers are those of the ELF ABI for 32-bit Arm. */
final class ArmRelocations extends Relocations {
  static final Relocations ALL = new ArmRelocations();

  private static final int ABS32 = 2;

  private ArmRelocations() {
    truncating(DATA_32, Relocations::absolute, ABS32, 38);
    truncating(DATA_32, Relocations::relative, 3);
    checked(Layout.of(BITS_32, new Field(2, 24, 0)), Relocations::relative, 28, 29);
    Field low = new Field(1, 11, 0);
    List<Field> call =
        List.of(
            low,
            new Field(12, 10, 16),
            new Field(22, 1, 11),
            new Field(23, 1, 13),
            new Field(24, 1, 26));
    checked(new Layout(THUMB, true, call), Relocations::relative, 10, 30);
    Layout conditional =
        Layout.of(
            THUMB,
            low,
            new Field(12, 6, 16),
            new Field(18, 1, 13),
            new Field(19, 1, 11),
            new Field(20, 1, 26));
    checked(conditional, Relocations::relative, 51);
    Field top = new Field(12, 4, 16);
    movePairs(Layout.of(BITS_32, new Field(0, 12, 0), top), 43);
    movePairs(
        Layout.of(THUMB, new Field(0, 8, 0), new Field(8, 3, 12), new Field(11, 1, 26), top), 47);
  }

  /** MOVW and MOVT of an address, then of a distance. */
  private void movePairs(Layout layout, int first) {
    truncating(layout, Relocations::absolute, first);
    truncating(layout, (place, target) -> target >> 16, first + 1);
    truncating(layout, Relocations::relative, first + 2);
    truncating(layout, (place, target) -> target - place >> 16, first + 3);
  }

  @Override
  public int pointer() {
    return ABS32;
  }
}
