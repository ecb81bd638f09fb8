package dev.miracle.oracle.target.aarch64;

import static dev.miracle.oracle.target.arch.RelocationType.Word.BITS_32;
import static dev.miracle.oracle.target.arch.RelocationType.Word.BITS_64;

import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.Relocations;

/** The numbers are those of the ELF ABI for AArch64. */
final class AArch64Relocations extends Relocations {
  static final Relocations ALL = new AArch64Relocations();

  private static final int ABS64 = 257;

  /** The top ten bits of ADD Xd, Xn, #imm. */
  private static final long ADD_IMMEDIATE = 0x244;

  private AArch64Relocations() {
    Layout data64 = Layout.of(BITS_64, new Field(0, 64, 0));
    Layout adr = Layout.of(BITS_32, new Field(0, 2, 29), new Field(2, 19, 5));
    truncating(data64, Relocations::absolute, ABS64);
    truncating(DATA_32, Relocations::absolute, 258);
    truncating(data64, Relocations::relative, 260);
    checked(DATA_32, Relocations::relative, 261);
    // MOVW_UABS_G0 to G3, each but the last also without a check.
    for (int type = 263; type <= 269; type++) {
      truncating(
          Layout.of(BITS_32, new Field((type - 263) / 2 * 16, 16, 5)), Relocations::absolute, type);
    }
    checked(Layout.of(BITS_32, new Field(2, 19, 5)), Relocations::relative, 273, 280);
    checked(adr, Relocations::relative, 274);
    checked(Layout.of(BITS_32, new Field(2, 26, 0)), Relocations::relative, 282, 283);
    // ADD and the loads and stores of 8 to 128 bits take an offset in a page, divided by the size.
    int[][] byScale = {{277, 278}, {284}, {285}, {286}, {299}};
    for (int scale = 0; scale < byScale.length; scale++) {
      Layout offset = Layout.of(BITS_32, new Field(scale, 12, 10));
      truncating(offset, (place, target) -> target & 0xfff, byScale[scale]);
    }
    // There is no GOT: ADRP finds the target's own page, and the load from the GOT becomes an ADD.
    checked(adr, (place, target) -> (target >> 12) - (place >> 12), 275, 276, 311);
    Layout opcodeAndOffset = Layout.of(BITS_32, new Field(0, 22, 10));
    truncating(opcodeAndOffset, (place, target) -> ADD_IMMEDIATE << 12 | target & 0xfff, 312);
  }

  @Override
  public int pointer() {
    return ABS64;
  }
}
