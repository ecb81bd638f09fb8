package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrType;
import java.util.List;

/**
 * An argument or a result.
 *
 * @param type what travels: for {@code byval}, what the pointer points at
 * @param alignment that of the callee's copy, for {@code byval}
 */
public record PassedValue(Kind kind, IrType type, long alignment, List<PassedLeaf> leaves) {
  public enum Kind {
    /** With a leaf for each scalar or vector in it. */
    PLAIN,
    /** The bytes behind a pointer, as one leaf: a vector of bytes. */
    BYVAL,
    /** The pointer behind a pointer. The callee hands it back in the same register. */
    SWIFTERROR
  }

  public List<Piece> pieces() {
    return leaves.stream().flatMap(leaf -> leaf.pieces().stream()).toList();
  }
}
