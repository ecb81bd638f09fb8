package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_INTTOPTR;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRTOINT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Makes values of a wanted type out of other values, or out of bits. */
final class ValueConversions {
  private ValueConversions() {}

  /** The low bits of {@code value}, or of each of its lanes, filled up with zeros. */
  static VirtualRegister convert(Builder builder, VirtualRegister value, Type type) {
    Type from = value.type();
    if (from == type) {
      return value;
    }
    boolean laneWise = from.isVector() && type.isVector() && from.lanes() == type.lanes();
    if (laneWise || (from.isScalar() && type.isScalar())) {
      return builder.resize(G_ZEXT, type, value);
    }
    if (from.isVector() && type == from.element()) {
      Type index = Type.scalar(builder.function().machine().pointerType().bits());
      return builder.build(G_EXTRACT_VECTOR_ELT, type, value, builder.constant(index, 0));
    }
    VirtualRegister bits =
        from.isScalar() ? value : builder.build(cast(from, G_PTRTOINT), scalar(from), value);
    VirtualRegister fitted = builder.resize(G_ZEXT, scalar(type), bits);
    return type.isScalar() ? fitted : builder.build(cast(type, G_INTTOPTR), type, fitted);
  }

  static VirtualRegister constant(Builder builder, Type type, BigInteger bits) {
    if (!type.isVector()) {
      return convert(builder, builder.constant(scalar(type), bits), type);
    }
    Map<BigInteger, VirtualRegister> made = new HashMap<>();
    Operand[] lanes = new Operand[type.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] =
          made.computeIfAbsent(
              lane(bits, type, i), content -> constant(builder, type.element(), content));
    }
    return builder.build(G_BUILD_VECTOR, type, lanes);
  }

  /** The lanes of a {@code from} value, starting at {@code first}, as a {@code to} value. */
  static BigInteger relaned(BigInteger bits, Type from, Type to, int first) {
    int width = to.element().bits();
    BigInteger result = BigInteger.ZERO;
    for (int i = 0; i < to.lanes(); i++) {
      result = result.or(low(lane(bits, from, first + i), width).shiftLeft(i * width));
    }
    return result;
  }

  /** The number 1.0 in the IEEE 754 format of {@code bits} bits, or zero where there is none. */
  static FloatConstant one(int bits) {
    int exponentBits = Map.of(16, 5, 32, 8, 64, 11, 128, 15).getOrDefault(bits, 1);
    BigInteger bias = low(BigInteger.ONE.negate(), exponentBits - 1);
    return new FloatConstant(IntConstant.of(bits, bias.shiftLeft(bits - 1 - exponentBits)));
  }

  private static BigInteger lane(BigInteger bits, Type type, int index) {
    int width = type.element().bits();
    return low(bits.shiftRight(index * width), width);
  }

  private static BigInteger low(BigInteger bits, int width) {
    return bits.mod(BigInteger.ONE.shiftLeft(width));
  }

  private static GenericOpcode cast(Type type, GenericOpcode pointerCast) {
    return type.isPointer() ? pointerCast : G_BITCAST;
  }

  private static Type scalar(Type type) {
    return Type.scalar(type.bits());
  }
}
