package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Map;

/**
 * An IR value. A pointer is held as an integer, because an address in MIR has no provenance that
 * IR's alias analysis could rely on. A float stays one until an integer operation uses it.
 */
record LiftedValue(Type type, boolean isFloat, String text) implements LiftedOperand {
  private static final Map<Integer, String> FLOATS =
      Map.of(16, "half", 32, "float", 64, "double", 128, "fp128");

  LiftedValue(Type type, String text) {
    this(type, false, text);
  }

  /** {@code number} in every lane. */
  static LiftedValue constant(Type type, BigInteger number) {
    if (!type.isVector()) {
      return new LiftedValue(type, number.toString());
    }
    String lane = constant(type.element(), number).toString();
    return new LiftedValue(
        type, "<" + String.join(", ", Collections.nCopies(type.lanes(), lane)) + ">");
  }

  static LiftedValue constant(Type type, long number) {
    return constant(type, BigInteger.valueOf(number));
  }

  /** It also stands for its type alone. */
  static LiftedValue poison(Type type, boolean isFloat) {
    return new LiftedValue(type, isFloat, "poison");
  }

  static String spell(Type type) {
    return poison(type, false).spelling();
  }

  /** Another value of this type. */
  LiftedValue named(String other) {
    return new LiftedValue(type, isFloat, other);
  }

  boolean isConstant() {
    return !text.startsWith("%");
  }

  /** The bits of one lane. */
  int width() {
    return type.element().bits();
  }

  /** The type with as many lanes as this value, of {@code width} bits each. */
  Type typeOfWidth(int width) {
    return type.isVector() ? Type.vector(type.lanes(), Type.scalar(width)) : Type.scalar(width);
  }

  @Override
  public String spelling() {
    if (type.isScalable()) {
      throw new UnsupportedException("a scalable vector cannot be lifted to IR");
    }
    String lane = isFloat ? FLOATS.get(width()) : "i" + width();
    if (lane == null) {
      throw new UnsupportedException("IR has no float of " + width() + " bits");
    }
    return type.isVector() ? "<" + type.lanes() + " x " + lane + ">" : lane;
  }

  @Override
  public String suffix() {
    return (type.isVector() ? ".v" + type.lanes() : ".") + (isFloat ? "f" : "i") + width();
  }

  @Override
  public String toString() {
    return spelling() + " " + text;
  }
}
