package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Drops the operations on constant words that splitting and extending leave behind. */
final class Folding {
  private Folding() {}

  static boolean isZero(VirtualRegister word) {
    return is(Definitions.constant(word), 0);
  }

  /** A register that already holds the result, or a constant; null if it must be computed. */
  static @Nullable VirtualRegister binary(
      Emitter e, GenericOpcode opcode, VirtualRegister left, VirtualRegister right) {
    IntConstant a = Definitions.constant(left);
    IntConstant b = Definitions.constant(right);
    if (a != null && b != null) {
      VirtualRegister folded = evaluate(e, opcode, left.type(), a, b.signed());
      if (folded != null) {
        return folded;
      }
    }
    if (opcode.is(Trait.COMMUTATIVE) && a != null) {
      return b == null
          ? e.binary(opcode, /* left= */ right, /* right= */ left)
          : identity(opcode, left, right, b);
    }
    if (opcode.form() == Form.SHIFT && is(a, 0)) {
      return left;
    }
    return b == null ? null : identity(opcode, left, right, b);
  }

  private static @Nullable VirtualRegister identity(
      GenericOpcode opcode, VirtualRegister left, VirtualRegister right, IntConstant constant) {
    return switch (opcode) {
      case G_ADD, G_SUB, G_OR, G_XOR, G_SHL, G_LSHR, G_ASHR -> is(constant, 0) ? left : null;
      case G_AND -> is(constant, 0) ? right : is(constant, -1) ? left : null;
      case G_MUL -> is(constant, 0) ? right : is(constant, 1) ? left : null;
      case G_UMULH -> is(constant, 0) ? right : null;
      default -> null;
    };
  }

  private static @Nullable VirtualRegister evaluate(
      Emitter e, GenericOpcode opcode, Type type, IntConstant a, long b) {
    if (opcode.form() == Form.SHIFT && (b < 0 || b >= type.bits())) {
      return null;
    }
    return switch (opcode) {
      case G_ADD -> e.constant(type, a.signed() + b);
      case G_SUB -> e.constant(type, a.signed() - b);
      case G_MUL -> e.constant(type, a.signed() * b);
      case G_AND -> e.constant(type, a.signed() & b);
      case G_OR -> e.constant(type, a.signed() | b);
      case G_XOR -> e.constant(type, a.signed() ^ b);
      case G_SHL -> e.constant(type, a.signed() << b);
      case G_LSHR -> e.constant(type, a.unsigned() >>> b);
      case G_ASHR -> e.constant(type, a.signed() >> b);
      default -> null;
    };
  }

  private static boolean is(@Nullable IntConstant constant, long value) {
    return constant != null && constant.signed() == value;
  }
}
