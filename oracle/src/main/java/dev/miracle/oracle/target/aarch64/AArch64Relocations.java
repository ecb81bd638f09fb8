package dev.miracle.oracle.target.aarch64;

import static dev.miracle.oracle.target.arch.RelocationType.Origin.THREAD_POINTER;
import static dev.miracle.oracle.target.arch.RelocationType.Word.A64;
import static dev.miracle.oracle.target.arch.RelocationType.Word.BITS_64;

import dev.miracle.oracle.target.arch.RelocationType;
import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.GotWord;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.Relocations;
import java.nio.ByteBuffer;
import java.util.List;

/** The numbers are those of the ELF ABI for AArch64. */
final class AArch64Relocations extends Relocations {
  private static final int ABS64 = 257;
  private static final int PREL32 = 261;
  private static final int MOVW_G0 = 263;
  private static final int LOAD_LITERAL = 273;
  private static final int ADR = 274;
  private static final int ADRP = 275;
  private static final int JUMP26 = 282;
  private static final int THREAD_OFFSET_64 = 1030;

  /** ADD, then the loads and stores of 8 to 128 bits. Each takes an offset in a page. */
  private static final List<Integer> PAGE_OFFSETS = List.of(277, 278, 284, 285, 286, 299);

  /** The load from a register's address for each LDR (literal), by its V bit and then its opc. */
  private static final List<Integer> LOADS =
      List.of(
          0xb940_0000,
          0xf940_0000,
          0xb980_0000,
          0xf980_0000,
          0xbd40_0000,
          0xfd40_0000,
          0x3dc0_0000);

  private static final int PUSH = 0xf81f_0fe0;
  private static final int POP = 0xf841_07e0;
  private static final int LOAD_FOURTH_NEXT_WORD = 0x5800_0080;
  private static final int MOVE = 0xaa00_03e0;
  private static final int BRANCH = 0x1400_0000;

  static final Relocations ALL = new AArch64Relocations();

  private AArch64Relocations() {
    Layout data64 = Layout.of(BITS_64, new Field(0, 64, 0));
    Layout adr = Layout.of(A64, new Field(0, 2, 29), new Field(2, 19, 5));
    truncating(data64, Relocations::absolute, ABS64);
    truncating(DATA_32, Relocations::absolute, 258);
    truncating(data64, Relocations::relative, 260);
    checked(DATA_32, Relocations::relative, PREL32, 314);
    // MOVW_UABS_G0 to G3, each but the last also without a check.
    for (int type = MOVW_G0; type <= 269; type++) {
      truncating(Layout.of(A64, moveField((type - MOVW_G0) / 2)), Relocations::absolute, type);
    }
    checked(Layout.of(A64, new Field(2, 19, 5)), Relocations::relative, LOAD_LITERAL, 280);
    checked(Layout.of(A64, new Field(2, 14, 5)), Relocations::relative, 279);
    checked(adr, Relocations::relative, ADR);
    checked(adr, (place, target) -> (target >> 12) - (place >> 12), ADRP, 276);
    checked(Layout.of(A64, new Field(2, 26, 0)), Relocations::relative, JUMP26, 283);
    for (int i = 0; i < PAGE_OFFSETS.size(); i++) {
      Layout offset = Layout.of(A64, new Field(Math.max(0, i - 1), 12, 10));
      truncating(offset, (place, target) -> target & 0xfff, PAGE_OFFSETS.get(i));
    }
    List<GotWord> address = List.of(new GotWord(ABS64, null));
    gotLoads(address, 309, 311, 312);
    throughGot(address, PREL32, 315);
    threadLocals();
  }

  private void threadLocals() {
    measuredFrom(THREAD_POINTER, ABS64, THREAD_OFFSET_64);
    // Local exec. Bit 30 makes a MOVZ of the MOVN that the assembler leaves.
    int[] firstMoves = {547, 545, 544};
    for (int part = 0; part < firstMoves.length; part++) {
      Layout move = Layout.of(A64, moveField(part), new Field(63, 1, 30));
      truncating(move, (place, target) -> target | Long.MIN_VALUE, firstMoves[part]);
      measuredFrom(THREAD_POINTER, firstMoves[part], firstMoves[part]);
    }
    measuredFrom(THREAD_POINTER, MOVW_G0, 548);
    measuredFrom(THREAD_POINTER, MOVW_G0 + 2, 546);
    truncating(Layout.of(A64, new Field(12, 12, 10)), Relocations::absolute, 549);
    measuredFrom(THREAD_POINTER, 549, 549);
    for (int i = 0; i < PAGE_OFFSETS.size() - 1; i++) {
      measuredFrom(THREAD_POINTER, PAGE_OFFSETS.get(i), 550 + 2 * i, 551 + 2 * i);
    }
    // Initial exec, then descriptors, whose call needs nothing.
    GotWord offset = new GotWord(THREAD_OFFSET_64, null);
    gotLoads(List.of(offset), 543, 541, 542);
    List<GotWord> descriptor = List.of(new GotWord(ABS64, "__tlsdesc_static"), offset);
    gotLoads(descriptor, 560, 562, 563);
    throughGot(descriptor, ADR, 561);
    throughGot(descriptor, PAGE_OFFSETS.get(0), 564);
    truncating(Layout.of(A64), Relocations::absolute, 569);
  }

  private void gotLoads(List<GotWord> entry, int literal, int page, int pageOffset) {
    throughGot(entry, LOAD_LITERAL, literal);
    throughGot(entry, ADRP, page);
    throughGot(entry, 286, pageOffset);
  }

  private static Field moveField(int part) {
    return new Field(part * 16, 16, 5);
  }

  @Override
  public int pointer() {
    return ABS64;
  }

  /**
   * The tiny code model expects variables within a megabyte, and the guest has them further off.
   */
  @Override
  public void link(int number, ByteBuffer code, int offset, long place, long target) {
    if ((number != ADR && number != LOAD_LITERAL) || type(number).reaches(place, target)) {
      type(number).apply(code, offset, place, target);
      return;
    }
    int replaced = RelocationType.littleEndian(code, code.getInt(offset));
    int result = replaced & 31;
    int scratch = result == 16 ? 17 : 16;
    int access =
        number == ADR
            ? MOVE | scratch << 16
            : LOADS.get((replaced >> 26 & 1) * 4 + (replaced >>> 30)) | scratch << 5;
    int start = code.position();
    for (int word :
        List.of(
            PUSH | scratch,
            LOAD_FOURTH_NEXT_WORD | scratch,
            access | result,
            POP | scratch,
            BRANCH)) {
      code.putInt(RelocationType.littleEndian(code, word));
    }
    int back = code.position() - Integer.BYTES;
    code.putLong(target).putInt(offset, RelocationType.littleEndian(code, BRANCH));
    type(JUMP26).apply(code, offset, offset, start);
    type(JUMP26).apply(code, back, back, offset + Integer.BYTES);
  }
}
