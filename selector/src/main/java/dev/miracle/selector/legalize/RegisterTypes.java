package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Type;
import java.util.List;

/**
 * The types that a target's registers hold, and how every other scalar is laid over them: in the
 * narrowest register that is large enough, else in words, low word first. The bits of the last
 * <em>part</em> above the value's width are arbitrary.
 */
public final class RegisterTypes {
  private final Type[] scalars;
  private final List<Type> transferOnly;
  private final VectorTypes vectors;

  /**
   * Describes a target whose pointers are one word wide.
   *
   * @param scalars the types that arithmetic works on: powers of two up to 64 bits, narrowest first
   * @param transferOnly the other sizes of physical registers, which can only be copied, loaded,
   *     stored, converted to and from their parts, and computed on as floats
   */
  public RegisterTypes(List<Type> scalars, List<Type> transferOnly) {
    this(scalars, transferOnly, VectorTypes.NONE);
  }

  public RegisterTypes(List<Type> scalars, List<Type> transferOnly, VectorTypes vectors) {
    this.vectors = vectors;
    this.scalars = scalars.toArray(Type[]::new);
    this.transferOnly = List.copyOf(transferOnly);
  }

  /** The widest scalar that arithmetic works on. */
  public Type word() {
    return scalars[scalars.length - 1];
  }

  /** The type of comparison results, carries and conditions. */
  public Type condition() {
    return scalars[0];
  }

  /** Whether this is a scalar or pointer that fills exactly one register. */
  public boolean holds(Type type) {
    return type.isPointer() ? type.bits() == word().bits() : type == part(type.bits());
  }

  /** The type of each part of a scalar. */
  public Type part(int bits) {
    for (Type scalar : scalars) {
      if (bits <= scalar.bits()) {
        return scalar;
      }
    }
    return word();
  }

  VectorTypes vectors() {
    return vectors;
  }

  int partCount(int bits) {
    return (bits - 1) / word().bits() + 1;
  }

  /** The scalar that fills all the parts of one with {@code bits}. */
  Type container(int bits) {
    return Type.scalar(partCount(bits) * part(bits).bits());
  }

  boolean isIllegal(Type type) {
    return type != Type.NONE && !holds(type);
  }

  /** Whether some register holds all of a value of this type, if only to carry it. */
  boolean holdsWhole(Type type) {
    return type.isVector() ? vectors.holds(type) : holds(type) || isTransferOnly(type);
  }

  boolean isTransferOnly(Type type) {
    return transferOnly.contains(type);
  }
}
