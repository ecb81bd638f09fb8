package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.IntConstant;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds and takes apart constants. They also hold the values of a run: there a pointer is the
 * integer of its address, and a scalable vector has all its lanes.
 */
final class IrLiterals {
  /** No value has a constant that spells out more scalars. */
  private static final int MOST_SCALARS = 1024;

  private IrLiterals() {}

  static boolean holdsPointer(IrType type) {
    return holds(type, IrType.Pointer.class::isInstance);
  }

  /** Whether a run's value of this type can be written as an operand. */
  static boolean isWritable(IrType type) {
    return isData(type)
        && !holds(
            type,
            each ->
                each instanceof IrType.Pointer
                    || (each instanceof IrType.Vector vector && vector.scalable()));
  }

  /** Whether it is made of a moderate number of integers, floats and pointers. */
  static boolean isData(IrType type) {
    return !holds(
            type,
            each ->
                each instanceof IrType.Special
                    || each instanceof IrType.Other
                    || each instanceof IrType.Signature)
        && scalarCount(type) <= MOST_SCALARS;
  }

  private static double scalarCount(IrType type) {
    if (type instanceof IrType.Array array) {
      return array.length() * Math.max(1, scalarCount(array.element()));
    }
    return type instanceof IrType.Struct struct
        ? struct.fields().stream().mapToDouble(IrLiterals::scalarCount).sum()
        : type.laneCount();
  }

  private static boolean holds(IrType type, Predicate<IrType> wanted) {
    return wanted.test(type) || inner(type).stream().anyMatch(each -> holds(each, wanted));
  }

  /** The types that {@code type} is made of. */
  static List<IrType> inner(IrType type) {
    if (type instanceof IrType.Struct struct) {
      return struct.fields();
    }
    return type instanceof IrType.Array || type instanceof IrType.Vector
        ? List.of(type.member(0))
        : List.of();
  }

  static IrValue zero(IrType type) {
    return type instanceof IrType.Int || type instanceof IrType.Floating
        ? new IrValue.Bits(type, 0)
        : new IrValue.Zero(type);
  }

  static IrValue one(IrType.Floating type) {
    int exponentBits = type.bits() - type.fractionBits() - 1;
    return new IrValue.Bits(
        type, BigInteger.valueOf((1L << (exponentBits - 1)) - 1).shiftLeft(type.fractionBits()));
  }

  /** What stands for a value that no run has shown. A pointer is in the middle of {@code mem}. */
  static IrValue unobserved(IrType type, DataLayout layout) {
    BigInteger address = BigInteger.valueOf(ScratchMemory.ADDRESS + ScratchMemory.SIZE / 2);
    return build(type, layout, leaf -> leaf instanceof IrType.Pointer ? address : BigInteger.ZERO);
  }

  /** Takes the bits of each scalar and vector within {@code type}, with the first lane lowest. */
  static IrValue ofLeaves(IrType type, List<BigInteger> leaves, DataLayout layout) {
    Iterator<BigInteger> next = leaves.iterator();
    return build(type, layout, leaf -> next.next());
  }

  private static IrValue build(
      IrType type, DataLayout layout, Function<IrType, BigInteger> leaves) {
    List<IrValue> elements = new ArrayList<>();
    if (type.isAggregate()) {
      for (int i = 0; i < count(type); i++) {
        elements.add(build(type.member(i), layout, leaves));
      }
      return new IrValue.Elements(type, elements);
    }
    BigInteger bits = leaves.apply(type);
    IrType lane =
        type.scalar() instanceof IrType.Pointer
            ? new IrType.Int(layout.pointerBits())
            : type.scalar();
    int width = (int) layout.bits(lane);
    for (int i = 0; i < layout.lanes(type); i++) {
      elements.add(new IrValue.Bits(lane, bits.shiftRight(i * width)));
    }
    return type instanceof IrType.Vector ? new IrValue.Elements(type, elements) : elements.get(0);
  }

  private static long count(IrType aggregate) {
    return aggregate instanceof IrType.Array array ? array.length() : inner(aggregate).size();
  }

  /** The integers and floats that {@code value} spells out. */
  static List<IrValue.Bits> scalars(IrValue value) {
    List<IrValue.Bits> scalars = new ArrayList<>();
    forEachLeaf(
        value,
        leaf -> {
          if (leaf instanceof IrValue.Bits bits) {
            scalars.add(bits);
          }
        });
    return scalars;
  }

  static void forEachLeaf(IrValue value, Consumer<IrValue> action) {
    if (value instanceof IrValue.Elements it) {
      it.elements().forEach(each -> forEachLeaf(each, action));
    } else if (value instanceof IrValue.Splat it) {
      forEachLeaf(it.element(), action);
    } else if (value instanceof IrValue.Expression it) {
      it.operation().operands().forEach(each -> forEachLeaf(each, action));
    } else {
      action.accept(value);
    }
  }

  static IrValue mapLeaves(IrValue value, UnaryOperator<IrValue> change) {
    if (value instanceof IrValue.Elements it) {
      return new IrValue.Elements(
          it.type(), it.elements().stream().map(each -> mapLeaves(each, change)).toList());
    } else if (value instanceof IrValue.Splat it) {
      return new IrValue.Splat(it.type(), mapLeaves(it.element(), change));
    } else if (value instanceof IrValue.Expression it) {
      return new IrValue.Expression(
          IrBodies.mapOperands(it.operation(), each -> mapLeaves(each, change)));
    }
    return change.apply(value);
  }

  /** An operand that is a constant, as a value of a run. */
  static IrValue asObserved(IrValue constant, DataLayout layout) {
    if (constant instanceof IrValue.Bits) {
      return constant;
    } else if (constant instanceof IrValue.Elements it) {
      return new IrValue.Elements(
          it.type(), it.elements().stream().map(each -> asObserved(each, layout)).toList());
    } else if (constant instanceof IrValue.Splat it) {
      return new IrValue.Elements(
          it.type(),
          Collections.nCopies(layout.lanes(it.type()), asObserved(it.element(), layout)));
    }
    return unobserved(constant.type(), layout);
  }

  /** The nearest thing in another integer or float type. */
  static IrValue converted(IrValue.Bits value, IrType type) {
    if (value.type().equals(type)) {
      return value;
    } else if (value.type() instanceof IrType.Int old && type instanceof IrType.Int it) {
      return new IrValue.Bits(type, resized(value, old.bits(), it.bits()));
    } else if (value.type() == IrType.Floating.FLOAT && type == IrType.Floating.DOUBLE) {
      return new IrValue.Bits(
          type, Double.doubleToRawLongBits(Float.intBitsToFloat(value.bits().intValue())));
    } else if (value.type() == IrType.Floating.DOUBLE && type == IrType.Floating.FLOAT) {
      return new IrValue.Bits(
          type, Float.floatToRawIntBits((float) Double.longBitsToDouble(value.bits().longValue())));
    }
    return type instanceof IrType.Floating floating && value.bits().signum() != 0
        ? one(floating)
        : zero(type);
  }

  /** The signed limits and the greatest shift stay what they are. */
  private static BigInteger resized(IrValue.Bits value, int from, int to) {
    BigInteger signed = value.signed();
    BigInteger limit = BigInteger.ONE.shiftLeft(from - 1);
    if (from > Byte.SIZE / 2
        && (signed.equals(limit.negate()) || signed.equals(limit.subtract(BigInteger.ONE)))) {
      return BigInteger.ONE
          .shiftLeft(to - 1)
          .subtract(signed.signum() < 0 ? BigInteger.ZERO : BigInteger.ONE);
    }
    return signed.equals(BigInteger.valueOf(from - 1L)) && from > Byte.SIZE / 2
        ? BigInteger.valueOf(to - 1L)
        : signed;
  }

  static int complexity(IrValue.Bits value) {
    if (value.type() instanceof IrType.Floating floating && value.equals(one(floating))) {
      return 1;
    }
    return Complexity.ofConstant(pattern(value));
  }

  private static IntConstant pattern(IrValue.Bits value) {
    int width =
        value.type() instanceof IrType.Int it ? it.bits() : ((IrType.Floating) value.type()).bits();
    return IntConstant.of(width, value.bits());
  }

  private static List<IrValue> simplerScalars(IrValue.Bits value) {
    Stream<IrValue> patterns =
        Complexity.simpler(pattern(value))
            .map(each -> new IrValue.Bits(value.type(), each.bigUnsigned()));
    return value.type() instanceof IrType.Floating floating
        ? Stream.concat(Stream.of(one(floating)), patterns).toList()
        : patterns.toList();
  }

  /** Values of the same type that may be easier to read. */
  static List<IrValue> simpler(IrValue value) {
    if (value instanceof IrValue.Bits bits) {
      return simplerScalars(bits);
    } else if (value instanceof IrValue.Splat it) {
      return simpler(it.element()).stream()
          .<IrValue>map(each -> new IrValue.Splat(it.type(), each))
          .toList();
    } else if (value instanceof IrValue.Elements it) {
      return simplerElements(it);
    }
    return value instanceof IrValue.Local
            || value instanceof IrValue.Zero
            || value instanceof IrValue.GlobalName
            || !isData(value.type())
        ? List.of()
        : List.of(zero(value.type()));
  }

  private static List<IrValue> simplerElements(IrValue.Elements value) {
    List<IrValue> simpler = new ArrayList<>();
    List<IrValue> elements = value.elements();
    for (List<Integer> range : Ranges.of(IntStream.range(0, elements.size()).boxed().toList())) {
      List<IrValue> cleared = new ArrayList<>(elements);
      range.forEach(i -> cleared.set(i, mapLeaves(elements.get(i), leaf -> zero(leaf.type()))));
      simpler.add(new IrValue.Elements(value.type(), cleared));
    }
    List<IrValue> distinct = elements.stream().distinct().toList();
    if (distinct.size() <= Short.SIZE && elements.size() <= Long.SIZE) {
      // Equal elements change together, since a failure often needs them to be equal.
      for (IrValue old : distinct) {
        for (IrValue other : simpler(old)) {
          simpler.add(
              new IrValue.Elements(
                  value.type(),
                  elements.stream().map(each -> each.equals(old) ? other : each).toList()));
        }
      }
    }
    return simpler;
  }
}
