package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A slice of a carrier that LLVM gives one register, before the convention finds it a place.
 *
 * @param isFloat whether it wants a floating-point or vector register
 * @param startsSplit whether it is the first of several
 * @param alignment that of the leaf for its first part, and else 1
 * @param scalable the type of the Z or P register that it wants, if it does
 */
record Part(
    int from,
    Type slice,
    boolean isFloat,
    boolean startsSplit,
    long alignment,
    IrType.@Nullable Vector scalable) {
  Part(int from, Type slice, boolean isFloat, boolean startsSplit, long alignment) {
    this(from, slice, isFloat, startsSplit, alignment, null);
  }

  int bytes() {
    return slice.bytes();
  }

  Piece in(PhysicalRegister register, Type held) {
    return new Piece(register, 0, from, slice, held);
  }

  /** For a register that takes it as an integer. */
  Piece in(PhysicalRegister register) {
    return in(register, Type.scalar(slice.bits()));
  }

  Piece onStack(int offset) {
    return new Piece(null, offset, from, slice, Type.scalar(slice.bits()));
  }

  /** In the order of their addresses. */
  List<Part> halves(boolean isBigEndian) {
    int bits = slice.bits() / 2;
    Type half =
        slice.isVector()
            ? RegisterTypes.shape(slice.lanes() / 2, slice.element().bits())
            : Type.scalar(bits);
    int first = isBigEndian && !slice.isVector() ? bits : 0;
    return List.of(
        new Part(from + first, half, isFloat, false, alignment),
        new Part(from + bits - first, half, isFloat, false, 1));
  }
}
