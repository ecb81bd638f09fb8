package dev.miracle.oracle.ir.abi;

import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A slice of a {@link PassedLeaf}'s carrier, in one register or on the stack.
 *
 * @param register null on the stack
 * @param stackOffset of its first byte, from the stack pointer at the call
 * @param from its first bit in the carrier, whose first lane is the lowest
 * @param held what the place holds, which is a {@code bitcast} of the slice. On the stack it is an
 *     integer, in the target's byte order
 */
public record Piece(
    @Nullable PhysicalRegister register, int stackOffset, int from, Type slice, Type held) {
  public int bits() {
    return slice.bits();
  }
}
