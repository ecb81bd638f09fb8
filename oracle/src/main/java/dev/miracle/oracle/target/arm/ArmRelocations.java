package dev.miracle.oracle.target.arm;

import static dev.miracle.oracle.target.arch.RelocationType.Word.BITS_32;
import static dev.miracle.oracle.target.arch.RelocationType.Word.THUMB;

import dev.miracle.oracle.target.arch.RelocationType;
import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.Relocations;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The numbers are those of the ELF ABI for 32-bit Arm. */
final class ArmRelocations extends Relocations {

  private static final int ABS32 = 2;
  private static final int REL32 = 3;
  private static final int THUMB_CONDITIONAL = 51;
  private static final int THREAD_OFFSET = 108;
  private static final Set<Integer> ARM_BRANCHES = Set.of(1, 27, 28, 29);
  private static final Set<Integer> THUMB_BRANCHES = Set.of(10, 30, THUMB_CONDITIONAL);

  // Each veneer ends in the address that it loads into the PC.
  private static final int ARM_LOAD_PC = 0xe51f_f004;
  private static final int THUMB_LOAD_PC = 0xf000_f8df;
  private static final int THUMB_BX_PC = 0x46c0_4778;

  static final Relocations ALL = new ArmRelocations();

  private ArmRelocations() {
    truncating(DATA_32, Relocations::absolute, ABS32, 38);
    truncating(DATA_32, Relocations::relative, REL32);
    // NONE and V4BX.
    truncating(Layout.of(BITS_32), Relocations::absolute, 0, 40);
    checked(Layout.of(BITS_32, new Field(2, 24, 0)), Relocations::relative, 1, 27, 28, 29);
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
    checked(conditional, Relocations::relative, THUMB_CONDITIONAL);
    Field top = new Field(12, 4, 16);
    movePairs(Layout.of(BITS_32, new Field(0, 12, 0), top), 43);
    movePairs(
        Layout.of(THUMB, new Field(0, 8, 0), new Field(8, 3, 12), new Field(11, 1, 26), top), 47);
    // Execute-only Thumb-1 code builds an address byte by byte.
    for (int i = 0; i < Integer.BYTES; i++) {
      int shift = Byte.SIZE * i;
      truncating(
          Layout.of(RelocationType.Word.BITS_16, new Field(0, 8, 0)),
          (place, target) -> target >> shift,
          132 + i);
    }
    Map.of(9, ABS32, 84, 43, 85, 44, 87, 47, 88, 48)
        .forEach((number, like) -> measuredFrom(RelocationType.Origin.STATIC_BASE, like, number));
    RelocationType.GotWord address = new RelocationType.GotWord(ABS32, null);
    throughGot(List.of(address), REL32, 96);
    measuredFrom(RelocationType.Origin.THREAD_POINTER, ABS32, THREAD_OFFSET);
    throughGot(List.of(new RelocationType.GotWord(THREAD_OFFSET, null)), REL32, 107);
    // The guest's __tls_get_addr takes the second word for the address.
    throughGot(List.of(address, address), REL32, 104);
  }

  /** A branch cannot change the instruction set, and a conditional one in Thumb does not go far. */
  @Override
  public void link(int number, ByteBuffer code, int offset, long place, long target) {
    boolean fromThumb = THUMB_BRANCHES.contains(number);
    boolean toThumb = (target & 1) != 0;
    boolean isBranch = fromThumb || ARM_BRANCHES.contains(number);
    if (!isBranch || (fromThumb == toThumb && number != THUMB_CONDITIONAL)) {
      type(number).apply(code, offset, place, target);
      return;
    }
    int ahead = fromThumb ? 4 : 8;
    type(number).apply(code, offset, offset, code.position() - ahead);
    if (fromThumb) {
      code.putInt(RelocationType.littleEndian(code, toThumb ? THUMB_LOAD_PC : THUMB_BX_PC));
    }
    if (!fromThumb || !toThumb) {
      code.putInt(RelocationType.littleEndian(code, ARM_LOAD_PC));
    }
    code.putInt((int) target + ahead);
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
