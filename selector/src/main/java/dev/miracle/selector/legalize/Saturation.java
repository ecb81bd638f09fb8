package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Expands the operations that stop at the ends of their type's range. */
final class Saturation {
  private Saturation() {}

  /** The nearest number to {@code value} that fits {@code bits}. */
  static VirtualRegister clamp(Emitter e, boolean signed, VirtualRegister value, int bits) {
    if (!signed) {
      return e.binary(G_UMIN, value, e.onesBelow(value.type(), bits));
    }
    VirtualRegister capped = e.binary(G_SMIN, value, e.onesBelow(value.type(), bits - 1));
    return e.binary(G_SMAX, capped, e.onesFrom(value.type(), bits - 1));
  }

  static void widenAddOrSubtract(Emitter e, Instruction instruction, Type wide) {
    GenericOpcode kind = Signedness.extension(instruction);
    VirtualRegister exact =
        e.binary(
            Signedness.subtracts(instruction) ? G_SUB : G_ADD,
            e.resize(kind, wide, instruction.register(1)),
            e.resize(kind, wide, instruction.register(2)));
    e.finish(instruction, clamp(e, kind == G_SEXT, exact, laneBits(instruction.type(0))));
  }

  static void addOrSubtract(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    boolean signed = Signedness.isSigned(instruction);
    boolean subtracts = Signedness.subtracts(instruction);
    GenericOpcode checked = subtracts ? (signed ? G_SSUBO : G_USUBO) : (signed ? G_SADDO : G_UADDO);
    Emitter.Pair sum =
        e.emitPair(
            checked, e.conditionFor(type), e.stable(instruction, 1), e.stable(instruction, 2));
    // After a signed overflow, the sign of the sum is the wrong one.
    VirtualRegister limit =
        signed
            ? e.binary(G_XOR, e.signMask(sum.first()), e.onesFrom(type, laneBits(type) - 1))
            : e.constant(type, subtracts ? 0 : -1);
    e.finish(instruction, e.select(sum.second(), limit, sum.first()));
  }

  static void shift(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    VirtualRegister value = e.stable(instruction, 1);
    VirtualRegister amount = e.stable(instruction, 2);
    VirtualRegister shifted = e.binary(G_SHL, value, amount);
    VirtualRegister restored = e.binary(Signedness.rightShift(instruction), shifted, amount);
    VirtualRegister limit =
        Signedness.isSigned(instruction)
            ? e.binary(G_XOR, e.signMask(value), e.onesBelow(type, laneBits(type) - 1))
            : e.constant(type, -1);
    e.finish(instruction, e.select(e.compare(IntPredicate.NE, value, restored), limit, shifted));
  }

  static void truncate(Emitter e, Instruction instruction) {
    VirtualRegister value = instruction.register(1);
    if (instruction.opcode() == G_TRUNC_SSAT_U) {
      value = e.binary(G_SMAX, value, 0);
    }
    boolean signed = instruction.opcode() == G_TRUNC_SSAT_S;
    e.finish(instruction, clamp(e, signed, value, laneBits(instruction.type(0))));
  }
}
