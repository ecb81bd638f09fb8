package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Lets one expansion serve scalars and vectors: a scalar counts as a single lane. */
final class Widths {
  private Widths() {}

  static int laneBits(Type type) {
    return type.element().bits();
  }

  static int laneBits(VirtualRegister value) {
    return laneBits(value.type());
  }

  /** The scalar, or the vector of as many lanes, with lanes of {@code bits}. */
  static Type withLaneBits(Type type, int bits) {
    return type.isVector() ? Type.vector(type.lanes(), Type.scalar(bits)) : Type.scalar(bits);
  }
}
