package dev.miracle.selector.aarch64.isa;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Instructions that share a format, a scheme of names and a set of arrangements. A row gives the
 * bits of its instruction with Q and the lane size clear, and stands for every arrangement.
 *
 * @param suffix what follows the stem in LLVM's name, as {@link Arrangement#spell} reads it
 */
record Family(
    Consumer<SimdOpcode> table,
    String suffix,
    List<Arrangement> arrangements,
    Sizing sizing,
    Function<Arrangement, Format> format) {
  private static final int Q = 1 << 30;
  private static final int UNSIGNED = 1 << 29;

  /** Where the word holds the lane size. */
  enum Sizing {
    /** In {@code size}. */
    INTEGER,
    /** In {@code sz}, or a scalar's {@code ftype}. */
    FLOAT,
    /** In {@code sz}, which speaks of the wider side of a conversion. */
    HALVED_FLOAT,
    /** As the lowest bit set in {@code imm5}, below a lane's index. */
    INDEXED,
    /** In the row's own bits, or in an operand. */
    NONE;

    int place(Arrangement shape) {
      return switch (this) {
        case INTEGER -> shape.size() << 22;
        case FLOAT -> shape.laneBits() / 64 << 22;
        case HALVED_FLOAT -> FLOAT.place(shape.doubled());
        case INDEXED -> 1 << 16 + shape.size();
        case NONE -> 0;
      };
    }
  }

  Family row(String stem, int bits) {
    return row(stem, stem.toLowerCase(Locale.ROOT), bits);
  }

  Family row(String stem, String mnemonic, int bits) {
    for (Arrangement shape : arrangements) {
      int word = bits | sizing.place(shape) | (shape.bits() == 128 ? Q : 0);
      table.accept(new SimdOpcode(stem + shape.spell(suffix), format.apply(shape), word, mnemonic));
    }
    return this;
  }

  /** Two rows that differ in the U bit, such as SMAX and UMAX for the stem MAX. */
  Family signedAndUnsigned(String stem, int bits) {
    return row("S" + stem, bits).row("U" + stem, bits | UNSIGNED);
  }

  /** The same family, for instructions that round or raise exceptions as FPCR says. */
  Family controlled() {
    return new Family(
        table, suffix, arrangements, sizing, shape -> format.apply(shape).reads(Registers.FPCR));
  }
}
