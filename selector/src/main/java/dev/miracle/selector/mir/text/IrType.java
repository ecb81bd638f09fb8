package dev.miracle.selector.mir.text;

import java.util.List;

/**
 * A type of LLVM IR, as far as its layout in memory goes.
 *
 * @param name of a scalar, as written, with {@code ptr} for any pointer; else its opening bracket
 * @param size in bytes, with the padding that an array would put after it
 * @param count of elements or fields
 * @param members a structure's fields, or the one element type of an array or vector
 * @param offsets of a structure's fields
 */
record IrType(
    String name, long size, long alignment, long count, List<IrType> members, List<Long> offsets) {
  static IrType scalar(String name, long size, long alignment) {
    return new IrType(name, roundUp(size, alignment), alignment, 0, List.of(), List.of());
  }

  static long roundUp(long size, long alignment) {
    return (size + alignment - 1) & -alignment;
  }

  boolean isStructure() {
    return name.endsWith("{");
  }

  IrType member(long index) {
    return members.get(isStructure() ? (int) index : 0);
  }

  long offset(long index) {
    return isStructure() ? offsets.get((int) index) : index * members.get(0).size();
  }
}
