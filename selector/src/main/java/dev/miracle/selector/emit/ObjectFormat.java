package dev.miracle.selector.emit;

import java.nio.ByteOrder;

/**
 * What sets one target's ELF objects and assembly files apart.
 *
 * @param machine the header's {@code e_machine}
 * @param flags the header's {@code e_flags}
 * @param pointerBytes 8 for ELF64; 4 for ELF32, whose relocations keep their addends in place
 * @param pointerRelocation the type of relocation that stores an address
 * @param codeMark the mapping symbol for instructions: {@code $x}, {@code $a} or {@code $t}
 * @param attributes the contents of {@code .ARM.attributes}; empty for none
 * @param directives the lines with which an assembly file starts
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ObjectFormat(
    int machine,
    int flags,
    int pointerBytes,
    ByteOrder order,
    int pointerRelocation,
    String codeMark,
    byte[] attributes,
    String directives) {
  boolean isElf64() {
    return pointerBytes == Long.BYTES;
  }

  /** The address of a Thumb function has its lowest bit set. */
  boolean isThumb() {
    return codeMark.equals("$t");
  }
}
