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

  /** Whether this puts in place all that a receiver of {@code expected} relies on. */
  boolean serves(PassedValue expected) {
    return kind == expected.kind
        && pieces().equals(expected.pieces())
        && expected.leaves.stream()
            .allMatch(
                leaf ->
                    leaf.extension() == PassedLeaf.Extension.NONE
                        || (leaf.extension() == leaves.get(0).extension()
                            && leaf.extendedBits() <= leaves.get(0).extendedBits()));
  }

  public List<Piece> pieces() {
    return leaves.stream().flatMap(leaf -> leaf.pieces().stream()).toList();
  }
}
