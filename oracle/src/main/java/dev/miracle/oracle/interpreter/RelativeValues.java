package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import java.math.BigInteger;

/** Keeps values that are an unknown {@link UnknownBase} plus an offset exact through arithmetic. */
final class RelativeValues {
  private RelativeValues() {}

  /** Improves on {@code result}, which was computed from the known bits of {@code uses} alone. */
  static Lane refine(Operation operation, Lane[] uses, Lane result, int pointerWidth) {
    if (result.isDefined() || !(operation.opcode instanceof GenericOpcode opcode)) {
      return result;
    }
    Lane a = uses[0];
    if (opcode == G_TRUNC) {
      return a.slice(0, result.width());
    }
    if (opcode == GenericOpcode.G_ZEXT || opcode == GenericOpcode.G_SEXT) {
      return a.resize(result.width(), opcode == GenericOpcode.G_SEXT);
    }
    // An offset has 64 bits.
    if (uses.length != 2 || a.width() != uses[1].width() || a.width() > Long.SIZE) {
      return result;
    }
    Lane b = uses[1];
    if (opcode == G_ICMP) {
      return compare((IntPredicate) operation.attribute(), a, b, result, pointerWidth);
    }
    if (a.origin() == b.origin()) {
      boolean exact = opcode == G_SUB || (opcode == G_XOR && a.offset() == b.offset());
      return exact ? Lane.of(PartlyKnownBits.of(a.width(), a.offset() - b.offset())) : result;
    }
    if (b.isDefined()) {
      return withConstant(opcode, a, b.bits(), result);
    }
    return a.isDefined() && opcode != G_SUB && opcode != G_PTRMASK
        ? withConstant(opcode, b, a.bits(), result)
        : result;
  }

  private static Lane withConstant(
      GenericOpcode opcode, Lane a, PartlyKnownBits constant, Lane result) {
    UnknownBase origin = a.origin();
    if (origin == null) {
      return result;
    }
    long distance;
    if (opcode == G_ADD || opcode == G_SUB) {
      distance = constant.low() * (opcode == G_ADD ? 1 : -1);
    } else if (keepsUnknownBits(opcode, a.bits().unknown(), constant)) {
      distance = result.low() - a.low();
    } else {
      return result;
    }
    return Lane.relative(result.bits(), origin, a.offset() + distance);
  }

  private static boolean keepsUnknownBits(
      GenericOpcode opcode, BigInteger unknown, PartlyKnownBits constant) {
    return switch (opcode) {
      case G_OR, G_XOR -> constant.ones().and(unknown).signum() == 0;
      case G_AND, G_PTRMASK -> unknown.andNot(constant.ones()).signum() == 0;
      default -> false;
    };
  }

  private static Lane compare(IntPredicate predicate, Lane a, Lane b, Lane result, int width) {
    if (a.origin() == b.origin()) {
      boolean ordered = !predicate.isSigned() && isWithin(a, 0, width) && isWithin(b, 0, width);
      if (predicate.isEquality() || a.offset() == b.offset() || ordered) {
        PartlyKnownBits left = PartlyKnownBits.of(Long.SIZE, a.offset());
        return Lane.of(
            LaneArithmetic.compare(predicate, left, PartlyKnownBits.of(Long.SIZE, b.offset())));
      }
    } else if (predicate.isEquality() && isDistinct(a, width) && isDistinct(b, width)) {
      return Lane.of(predicate == IntPredicate.NE ? PartlyKnownBits.TRUE : PartlyKnownBits.FALSE);
    }
    return result;
  }

  /** Null, or the address of a byte of an object, and so equal to nothing of another origin. */
  private static boolean isDistinct(Lane lane, int pointerWidth) {
    return lane.bits().isZero() || isWithin(lane, 1, pointerWidth);
  }

  private static boolean isWithin(Lane lane, int bytes, int pointerWidth) {
    return lane.width() == pointerWidth
        && lane.origin() instanceof MemoryObject region
        && region.contains(lane.offset(), bytes);
  }
}
