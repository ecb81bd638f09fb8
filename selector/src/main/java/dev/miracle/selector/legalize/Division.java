package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Objects;

/** Expands remainders, fixed-point quotients, and divisions too wide for the runtime library. */
final class Division {

  private Division() {}

  static boolean divides(Instruction instruction) {
    return instruction.opcode().has(OpcodeFact.DIVIDES);
  }

  /** Lowers a remainder, with or without the quotient as a result. */
  static void remainder(Emitter e, Instruction instruction) {
    VirtualRegister dividend = e.stable(instruction, instruction.defCount());
    VirtualRegister divisor = instruction.register(instruction.defCount() + 1);
    VirtualRegister quotient =
        e.binary(Signedness.isSigned(instruction) ? G_SDIV : G_UDIV, dividend, divisor);
    VirtualRegister remainder = e.binary(G_SUB, dividend, e.binary(G_MUL, quotient, divisor));
    if (instruction.defCount() == 2) {
      e.finish(instruction, quotient, remainder);
    } else {
      e.finish(instruction, remainder);
    }
  }

  /** Rounds toward negative infinity. */
  static void fixedPoint(Emitter e, Instruction instruction) {
    boolean signed = Signedness.isSigned(instruction);
    int bits = instruction.type(0).bits();
    int scale = (int) instruction.immediate(3);
    // The extra bit keeps the minimum divided by -1 in range.
    Type wide = e.types().container(bits + scale + (signed ? 1 : 0));
    GenericOpcode kind = Signedness.extension(instruction);
    VirtualRegister dividend =
        e.shift(G_SHL, e.resize(kind, wide, e.stable(instruction, 1)), scale);
    VirtualRegister divisor = e.resize(kind, wide, instruction.register(2));
    VirtualRegister quotient =
        signed ? floorQuotient(e, dividend, divisor) : e.binary(G_UDIV, dividend, divisor);
    if (instruction.opcode().has(OpcodeFact.SATURATES)) {
      quotient = Saturation.clamp(e, signed, quotient, bits);
    }
    e.finish(instruction, quotient);
  }

  private static VirtualRegister floorQuotient(
      Emitter e, VirtualRegister dividend, VirtualRegister divisor) {
    Emitter.Pair truncated = e.emitPair(G_SDIVREM, dividend.type(), dividend, divisor);
    VirtualRegister lowered =
        e.binary(G_ADD, truncated.first(), e.signMask(e.binary(G_XOR, dividend, divisor)));
    return e.select(e.compare(IntPredicate.EQ, truncated.second(), 0), truncated.first(), lowered);
  }

  static void narrow(Emitter e, Instruction instruction) {
    e.liveRegisters().preserveAcross(() -> e.finish(instruction, divide(e, instruction)));
  }

  private static VirtualRegister divide(Emitter e, Instruction instruction) {
    VirtualRegister dividend = e.stable(instruction, 1);
    VirtualRegister divisor = instruction.register(2);
    boolean wantsQuotient = instruction.opcode() == G_SDIV || instruction.opcode() == G_UDIV;
    if (!Signedness.isSigned(instruction)) {
      Emitter.Pair result = loop(e, dividend, divisor);
      return wantsQuotient ? result.first() : result.second();
    }
    Emitter.Pair magnitude = loop(e, e.unary(G_ABS, dividend), e.unary(G_ABS, divisor));
    return wantsQuotient
        ? Arithmetic.negateIf(e, e.signMask(e.binary(G_XOR, dividend, divisor)), magnitude.first())
        : Arithmetic.negateIf(e, e.signMask(dividend), magnitude.second());
  }

  /**
   * Restoring division, a bit a round: the dividend shifts out into the remainder as the quotient
   * shifts in. Only the counter decides the branch, so a poison dividend stays mere poison.
   */
  private static Emitter.Pair loop(Emitter e, VirtualRegister dividend, VirtualRegister divisor) {
    Type type = dividend.type();
    Type condition = e.types().condition();
    Type doubled = Type.scalar(2 * type.bits());
    VirtualRegister firstState = e.resize(G_ZEXT, doubled, dividend);
    VirtualRegister rounds = e.constant(condition, type.bits());
    Block entry = e.cursor().block();
    Block body = e.cursor().continueInNewBlock();
    VirtualRegister state = startPhis(e, firstState, entry);
    VirtualRegister counter = startPhis(e, rounds, entry);

    VirtualRegister shifted = e.binary(G_ADD, state, state);
    VirtualRegister partial = Slices.extract(e, type, shifted, type.bits());
    Emitter.Pair trial = e.emitPair(G_USUBO, condition, partial, divisor);
    VirtualRegister remainder = e.select(trial.second(), partial, trial.first());
    VirtualRegister bit = e.resize(G_ZEXT, type, e.binary(G_XOR, trial.second(), 1));
    VirtualRegister quotient = e.binary(G_OR, Slices.extract(e, type, shifted, 0), bit);
    VirtualRegister left = e.binary(G_SUB, counter, 1);

    closePhis(e, state, Slices.merge(e, doubled, new VirtualRegister[] {quotient, remainder}));
    closePhis(e, counter, left);
    e.legalize(Instruction.of(G_BRCOND, 0, e.compare(IntPredicate.NE, left, 0), body));
    e.cursor().continueInNewBlock();
    body.addSuccessor(body);
    return new Emitter.Pair(quotient, remainder);
  }

  private static VirtualRegister startPhis(Emitter e, VirtualRegister initial, Block entry) {
    VirtualRegister[] parts = e.parts(initial).clone();
    for (int i = 0; i < parts.length; i++) {

      parts[i] = e.accept(G_PHI, parts[i].type(), parts[i], entry);
    }
    return e.values().join(initial.type(), parts);
  }

  private static void closePhis(Emitter e, VirtualRegister value, VirtualRegister next) {
    VirtualRegister[] parts = e.parts(value);
    for (int i = 0; i < parts.length; i++) {
      Instruction phi = Objects.requireNonNull(parts[i].definition());
      phi.addOperand(e.parts(next)[i]);
      phi.addOperand(e.cursor().block());
    }
  }
}
