package dev.miracle.selector.mir;

import java.util.List;

/**
 * The description of an access after {@code ::}.
 *
 * @param type what is in memory, which an extending load or truncating store makes narrower than
 *     its register; {@link Type#NONE} when the size is unknown
 * @param alignment the promised alignment of the address, in bytes
 * @param attributes a set of {@link Attribute#mask}s
 * @param ordering the atomic orderings as written; empty for a plain access
 * @param range the bounds of {@code !range}, as pairs of first value and one past the last
 */
public record MemoryAccess(
    Type type,
    long alignment,
    int attributes,
    String ordering,
    List<IntConstant> range,
    int addressSpace) {
  /** An access to the default address space. */
  public MemoryAccess(
      Type type, long alignment, int attributes, String ordering, List<IntConstant> range) {
    this(type, alignment, attributes, ordering, range, 0);
  }

  /** The keywords of an access, in the order in which they are written. */
  public enum Attribute {
    VOLATILE,
    NON_TEMPORAL,
    DEREFERENCEABLE,
    INVARIANT,
    LOAD,
    STORE;

    public int mask() {
      return 1 << ordinal();
    }
  }

  public static MemoryAccess load(Type type, long alignment) {
    return new MemoryAccess(type, alignment, Attribute.LOAD.mask(), "", List.of());
  }

  public static MemoryAccess store(Type type, long alignment) {
    return new MemoryAccess(type, alignment, Attribute.STORE.mask(), "", List.of());
  }

  public boolean has(Attribute attribute) {
    return (attributes & attribute.mask()) != 0;
  }

  public MemoryAccess with(Attribute attribute) {
    return new MemoryAccess(
        type, alignment, attributes | attribute.mask(), ordering, range, addressSpace);
  }

  public boolean isAtomic() {
    return !ordering.isEmpty();
  }

  /** Whether the access may be dropped, moved or resized. */
  public boolean isSimple() {
    return !has(Attribute.VOLATILE) && !isAtomic();
  }

  /** The part of this access that starts {@code offset} bytes in and holds {@code part}. */
  public MemoryAccess slice(long offset, Type part) {
    return new MemoryAccess(
        part, Long.lowestOneBit(alignment | offset), attributes, ordering, List.of(), addressSpace);
  }
}
