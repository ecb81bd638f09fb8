package dev.miracle.fuzz.generate.ir;

import dev.miracle.oracle.ir.IrType;

/** Questions about the types that are generated. */
final class IrTypes {
  private IrTypes() {}

  static boolean isInteger(IrType type) {
    return type.scalar() instanceof IrType.Int;
  }

  static boolean isFloat(IrType type) {
    return type.scalar() instanceof IrType.Floating;
  }

  static boolean isBoolean(IrType type) {
    return type.scalar().equals(IrType.I1);
  }

  static boolean isVector(IrType type) {
    return type instanceof IrType.Vector;
  }

  static boolean isScalable(IrType type) {
    return type instanceof IrType.Vector vector && vector.scalable();
  }

  /** Whether it is an integer or a float, or a vector of them. */
  static boolean isNumeric(IrType type) {
    return isInteger(type) || isFloat(type);
  }

  /** A vector like {@code vector}, with so many lanes, or so many for each {@code vscale}. */
  static IrType withLanes(IrType vector, int lanes) {
    return new IrType.Vector(lanes, vector.scalar(), isScalable(vector));
  }

  /** The bits of one lane of an integer or a float. */
  static int width(IrType type) {
    return type.scalar() instanceof IrType.Int integer
        ? integer.bits()
        : ((IrType.Floating) type.scalar()).bits();
  }

  static IrType withWidth(IrType shape, int bits) {
    return shape.withScalar(new IrType.Int(bits));
  }

  static IrType booleans(IrType shape) {
    return shape.withScalar(IrType.I1);
  }

  /** The same, with integer lanes widened to a power of two of whole bytes. */
  static IrType rounded(IrType type) {
    return isInteger(type)
        ? withWidth(type, Math.max(Byte.SIZE, Integer.highestOneBit(2 * width(type) - 1)))
        : type;
  }

  /** Whether any bytes may be loaded as this type. Others must have been stored as it. */
  static boolean fillsBytes(IrType type) {
    return isScalable(type)
        ? rounded(type).equals(type)
        : !isInteger(type) || width(type) * type.laneCount() % Byte.SIZE == 0;
  }

  static int memberCount(IrType aggregate) {
    return aggregate instanceof IrType.Struct struct
        ? struct.fields().size()
        : (int) ((IrType.Array) aggregate).length();
  }
}
