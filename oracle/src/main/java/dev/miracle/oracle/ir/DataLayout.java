package dev.miracle.oracle.ir;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.function.ObjLongConsumer;

/** Sizes and alignments in bytes. llc puts these in place of whatever a module states. */
public record DataLayout(int pointerBits, boolean isBigEndian, int vscale) {
  private static final int VECTOR_GRANULE = 128;

  public static DataLayout of(Target target) {
    Machine machine = target.machine();
    return new DataLayout(
        machine.pointerType().bits(), machine.isBigEndian(), target.vectorBits() / VECTOR_GRANULE);
  }

  /** With a scalable vector at its length on this target. */
  public int lanes(IrType type) {
    return type.laneCount()
        * (type instanceof IrType.Vector vector && vector.scalable() ? vscale : 1);
  }

  /**
   * The bits of a value, in which the lanes of a vector are packed.
   *
   * @throws UnsupportedException if it has no size here
   */
  public long bits(IrType type) {
    if (type instanceof IrType.Int integer) {
      return integer.bits();
    } else if (type instanceof IrType.Floating floating) {
      return floating.bits();
    } else if (type instanceof IrType.Pointer) {
      return pointerBits;
    } else if (type instanceof IrType.Vector vector) {
      return lanes(vector) * bits(vector.element());
    } else if (type instanceof IrType.Array array) {
      return Byte.SIZE * array.length() * allocationSize(array.element());
    } else if (type instanceof IrType.Struct struct) {
      return Byte.SIZE * alignUp(offsets(struct)[struct.fields().size()], alignment(struct));
    }
    throw new UnsupportedException("the type " + type);
  }

  /** The bytes that a store writes. */
  public long storeSize(IrType type) {
    return (bits(type) + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** The distance between two elements of an array. */
  public long allocationSize(IrType type) {
    return alignUp(storeSize(type), alignment(type));
  }

  /** That of the ABI, which an access without {@code align} promises. */
  public long alignment(IrType type) {
    if (type instanceof IrType.Array array) {
      return alignment(array.element());
    } else if (type instanceof IrType.Struct struct) {
      return struct.packed()
          ? 1
          : struct.fields().stream().mapToLong(this::alignment).max().orElse(1);
    }
    long size = new DataLayout(pointerBits, isBigEndian, 1).storeSize(type);
    long natural = size <= 1 ? 1 : Long.highestOneBit(size - 1) << 1;
    // 32-bit Arm caps integers and vectors of exactly 128 bits, but no other vector and no float.
    boolean isCapped =
        type instanceof IrType.Int
            || (type instanceof IrType.Vector && bits(type) == VECTOR_GRANULE);
    return isCapped ? Math.min(natural, 2L * pointerBits / Byte.SIZE) : natural;
  }

  /** Where each field starts, and then where the last one ends. */
  public long[] offsets(IrType.Struct struct) {
    long[] offsets = new long[struct.fields().size() + 1];
    for (int i = 0; i < struct.fields().size(); i++) {
      IrType field = struct.fields().get(i);
      offsets[i] = struct.packed() ? offsets[i] : alignUp(offsets[i], alignment(field));
      offsets[i + 1] = offsets[i] + allocationSize(field);
    }
    return offsets;
  }

  /** Gives each scalar and vector in a value with its offset, in order; none for {@code void}. */
  public void forEachLeaf(IrType type, ObjLongConsumer<IrType> action) {
    forEachLeaf(type, 0, action);
  }

  private void forEachLeaf(IrType type, long offset, ObjLongConsumer<IrType> action) {
    if (type instanceof IrType.Struct struct) {
      long[] offsets = offsets(struct);
      for (int i = 0; i < struct.fields().size(); i++) {
        forEachLeaf(struct.member(i), offset + offsets[i], action);
      }
    } else if (type instanceof IrType.Array array) {
      long stride = allocationSize(array.element());
      for (long i = 0; stride > 0 && i < array.length(); i++) {
        forEachLeaf(array.element(), offset + i * stride, action);
      }
    } else if (type != IrType.Special.VOID) {
      action.accept(type, offset);
    }
  }

  public static long alignUp(long offset, long alignment) {
    return (offset + alignment - 1) & -alignment;
  }
}
