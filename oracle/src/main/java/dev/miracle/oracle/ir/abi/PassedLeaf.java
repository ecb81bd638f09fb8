package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * How one scalar or vector travels: it is extended to a carrier, which is cut into pieces.
 *
 * @param offset in bytes, where the whole value lies in memory
 * @param value its shape, with integers for pointers
 * @param carrier has at least as many lanes, at least as wide
 * @param extendedBits how far {@code extension} reaches; the carrier's other bits are open
 */
public record PassedLeaf(
    IrType type,
    long offset,
    Type value,
    Type carrier,
    Extension extension,
    int extendedBits,
    List<Piece> pieces,
    boolean isBigEndian) {
  public enum Extension {
    NONE,
    SIGN,
    ZERO
  }

  /** The value's {@code width} bits from {@code from} on lie in a place from its bit {@code at}. */
  public record Field(int from, int width, int at) {}

  /** Each lies within one lane. The value's first lane is its lowest. */
  public List<Field> fields(Piece piece) {
    List<Field> fields = new ArrayList<>();
    int step = piece.slice().element().bits();
    int heldLane = piece.held().element().bits();
    for (int start = 0; start < piece.bits(); start += step) {
      int lane = (piece.from() + start) / carrier.element().bits();
      int bit = (piece.from() + start) % carrier.element().bits();
      int width = Math.min(step, value.element().bits() - bit);
      // A big-endian bitcast reverses the narrow lanes within each wide one.
      int within = start % heldLane;
      int at = isBigEndian ? start - within + heldLane - step - within : start;
      if (lane < value.lanes() && width > 0) {
        fields.add(new Field(lane * value.element().bits() + bit, width, at));
      }
    }
    return fields;
  }

  /** The bits of the piece's place that hold some of the value. */
  public BigInteger valueMask(Piece piece) {
    BigInteger mask = BigInteger.ZERO;
    for (Field field : fields(piece)) {
      mask = mask.or(ones(field.width()).shiftLeft(field.at()));
    }
    return mask;
  }

  /** The bits that hold its extension. They lie just above its highest bit. */
  public BigInteger extensionMask(Piece piece) {
    return extension == Extension.NONE
        ? BigInteger.ZERO
        : ones(extendedBits)
            .andNot(ones(value.bits()))
            .shiftRight(piece.from())
            .and(ones(piece.bits()));
  }

  /** What the piece's place holds for a value of these {@code bits}, with zero where it is open. */
  public BigInteger content(Piece piece, BigInteger bits) {
    boolean fills = extension == Extension.SIGN && bits.testBit(value.bits() - 1);
    BigInteger content = fills ? extensionMask(piece) : BigInteger.ZERO;
    for (Field field : fields(piece)) {
      content =
          content.or(bits.shiftRight(field.from()).and(ones(field.width())).shiftLeft(field.at()));
    }
    return content;
  }

  /** The value, given what each place holds. */
  public BigInteger read(Function<Piece, BigInteger> contents) {
    BigInteger bits = BigInteger.ZERO;
    for (Piece piece : pieces) {
      BigInteger content = contents.apply(piece);
      for (Field field : fields(piece)) {
        bits =
            bits.or(
                content.shiftRight(field.at()).and(ones(field.width())).shiftLeft(field.from()));
      }
    }
    return bits;
  }

  /** The leaves of a value in memory. Each has one piece, whose offset counts from its start. */
  public static List<PassedLeaf> inMemory(IrType type, DataLayout layout) {
    List<PassedLeaf> leaves = new ArrayList<>();
    layout.forEachLeaf(
        type,
        (leaf, offset) -> {
          Type value = RegisterTypes.shape(layout.lanes(leaf), (int) layout.bits(leaf.scalar()));
          Piece piece = new Piece(null, (int) offset, 0, value, Type.scalar(value.bits()));
          leaves.add(
              new PassedLeaf(
                  leaf,
                  offset,
                  value,
                  value,
                  Extension.NONE,
                  value.bits(),
                  List.of(piece),
                  layout.isBigEndian()));
        });
    return leaves;
  }

  public static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }
}
