package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The rules of types that the parser and the checker share. */
public final class IrTypeRules {
  private IrTypeRules() {}

  /** Equal but for what typed pointers point to, which releases from 17 on do not look at. */
  public static boolean same(IrType one, IrType other) {
    if (one.equals(other)) {
      return true;
    } else if (one instanceof IrType.Pointer left && other instanceof IrType.Pointer right) {
      return left.addressSpace() == right.addressSpace();
    }
    List<IrType> left = IrTypeParser.members(one);
    List<IrType> right = IrTypeParser.members(other);
    return isSameShape(one, other)
        && left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
  }

  private static boolean isSameShape(IrType one, IrType other) {
    if (one instanceof IrType.Struct left && other instanceof IrType.Struct right) {
      return left.packed() == right.packed() && left.name() == null && right.name() == null;
    } else if (one instanceof IrType.Array left && other instanceof IrType.Array right) {
      return left.length() == right.length();
    } else if (one instanceof IrType.Signature left && other instanceof IrType.Signature right) {
      return left.variadic() == right.variadic();
    }
    return one instanceof IrType.Vector && sameLanes(one, other);
  }

  /** Whether both are scalars, or vectors of one length. */
  static boolean sameLanes(IrType one, IrType other) {
    return one instanceof IrType.Vector left
        ? other instanceof IrType.Vector right
            && left.lanes() == right.lanes()
            && left.scalable() == right.scalable()
        : !(other instanceof IrType.Vector);
  }

  /** Whether {@code elements} are the members of a constant of {@code type}. */
  static boolean holds(IrType type, List<IrValue> elements) {
    if (elements.size() != memberCount(type)) {
      return false;
    }
    for (int i = 0; i < elements.size(); i++) {
      if (!same(elements.get(i).type(), type.member(i))) {
        return false;
      }
    }
    return true;
  }

  /** Negative unless {@code type} is an aggregate or a vector of a fixed length. */
  private static long memberCount(IrType type) {
    if (type instanceof IrType.Struct struct) {
      return struct.fields().size();
    } else if (type instanceof IrType.Array array) {
      return array.length();
    }
    return type instanceof IrType.Vector vector && !vector.scalable() ? vector.lanes() : -1;
  }

  /** What {@code extractvalue} finds at {@code path}, if that is within the aggregate. */
  public static Optional<IrType> memberAt(IrType aggregate, List<Integer> path) {
    IrType type = aggregate;
    for (int index : path) {
      if (!type.isAggregate() || index < 0 || index >= memberCount(type)) {
        return Optional.empty();
      }
      type = type.member(index);
    }
    return path.isEmpty() ? Optional.empty() : Optional.of(type);
  }

  /** What a {@code getelementptr} with these operands points to, if they fit {@code source}. */
  public static Optional<IrType> indexed(IrType source, List<IrValue> operands) {
    IrType type = source;
    for (int i = 2; i < operands.size(); i++) {
      long field = type instanceof IrType.Struct ? fieldNumber(operands.get(i)) : 0;
      boolean fits =
          type instanceof IrType.Struct
              ? field >= 0 && field < memberCount(type)
              : type.isAggregate() || type instanceof IrType.Vector;
      if (!fits) {
        return Optional.empty();
      }
      type = type.member((int) field);
    }
    return Optional.of(type);
  }

  private static long fieldNumber(IrValue index) {
    if (!index.type().scalar().equals(IrType.I32)) {
      return -1;
    } else if (index instanceof IrValue.Splat splat) {
      return fieldNumber(splat.element());
    } else if (index instanceof IrValue.Elements lanes
        && Set.copyOf(lanes.elements()).size() == 1) {
      return fieldNumber(lanes.elements().get(0));
    }
    return index instanceof IrValue.Bits bits
        ? bits.bits().longValue()
        : index instanceof IrValue.Zero ? 0 : -1;
  }

  /** The shape of an address: a vector if any operand is one. */
  static IrType addressShape(List<IrValue> operands) {
    for (IrValue operand : operands) {
      if (operand.type() instanceof IrType.Vector) {
        return operand.type();
      }
    }
    return operands.get(0).type();
  }
}
