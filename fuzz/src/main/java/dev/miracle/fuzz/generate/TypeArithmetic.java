package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Arithmetic on types, in which a scalar counts as one lane. */
final class TypeArithmetic {
  private TypeArithmetic() {}

  static int widthOf(Type type) {
    return type.element().bits();
  }

  static int widthOf(VirtualRegister value) {
    return widthOf(value.type());
  }

  static Type ofLanes(int lanes, Type element) {
    return lanes == 1 ? element : Type.vector(lanes, element);
  }

  static Type withElement(Type shape, Type element) {
    return ofLanes(shape.lanes(), element);
  }

  static Type withWidth(Type shape, int bits) {
    return shape.element().isScalar() && widthOf(shape) == bits
        ? shape
        : withElement(shape, Type.scalar(bits));
  }
}
