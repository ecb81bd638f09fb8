package dev.miracle.oracle.backend;

/**
 * An instruction that a backend meant to write, by its own assembly listing.
 *
 * @param bits its encoding, with the first byte lowest
 * @param mask the bits that do not depend on an address
 */
public record ListedInstruction(String text, int bits, int mask, Validity validity) {
  /** What the backend's assembler says of the text. */
  public enum Validity {
    /** The target's preset has it. */
    BASE,
    /** Only the flags, or the function's attributes, add it. */
    EXTENSION,
    /** It needs a feature that the flags do not give. */
    DISALLOWED,
    /** It does not assemble for another reason. */
    MALFORMED
  }

  /** Whether this is the instruction at {@code offset}. */
  public boolean isAt(byte[] code, int offset) {
    int word = 0;
    for (int i = 0; i < Integer.BYTES && offset + i < code.length; i++) {
      word |= Byte.toUnsignedInt(code[offset + i]) << Byte.SIZE * i;
    }
    return offset < code.length && (word & mask) == bits;
  }

  public String mnemonic() {
    return text.split("\\s", 2)[0];
  }
}
