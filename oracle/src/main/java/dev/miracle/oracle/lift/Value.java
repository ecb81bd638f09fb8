package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.Collections;

/**
 * An IR value. A pointer is held as an integer, because an address in MIR has no provenance that
 * IR's alias analysis could rely on.
 */
record Value(Type type, String text) {
  /** {@code number} in every lane. */
  static Value constant(Type type, BigInteger number) {
    if (!type.isVector()) {
      return new Value(type, number.toString());
    }
    String lane = constant(type.element(), number).toString();
    return new Value(type, "<" + String.join(", ", Collections.nCopies(type.lanes(), lane)) + ">");
  }

  static Value constant(Type type, long number) {
    return constant(type, BigInteger.valueOf(number));
  }

  static String spell(Type type) {
    if (type.isScalable()) {
      throw new UnsupportedException("a scalable vector cannot be lifted to IR");
    }
    String lane = "i" + type.element().bits();
    return type.isVector() ? "<" + type.lanes() + " x " + lane + ">" : lane;
  }

  /** The bits of one lane. */
  int width() {
    return type.element().bits();
  }

  /** The type with as many lanes as this value, of {@code width} bits each. */
  Type typeOfWidth(int width) {
    return type.isVector() ? Type.vector(type.lanes(), Type.scalar(width)) : Type.scalar(width);
  }

  /** The type as it appears in the name of an intrinsic. */
  String suffix() {
    return (type.isVector() ? ".v" + type.lanes() + "i" : ".i") + width();
  }

  @Override
  public String toString() {
    return spell(type) + " " + text;
  }
}
