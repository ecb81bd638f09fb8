package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;

/** Lowers rotates and funnel shifts, whose amounts count modulo the width. */
final class Funnels {
  /** An amount below the width, and the width less one less that amount. */
  record Amounts(VirtualRegister amount, VirtualRegister complement) {
    /** For a width that is a power of two. */
    static Amounts masked(Emitter e, VirtualRegister amount, int bits) {
      return new Amounts(
          e.binary(G_AND, amount, bits - 1L),
          e.binary(G_AND, e.binary(G_XOR, amount, -1), bits - 1L));
    }
  }

  private Funnels() {}

  static void rotate(Emitter e, Instruction instruction) {
    boolean left = instruction.opcode() == G_ROTL;
    VirtualRegister value = instruction.register(1);
    VirtualRegister result = null;
    if (left && e.types().holds(value.type())) {
      IntConstant constant = e.values().constant(instruction.register(2));
      VirtualRegister opposite =
          constant == null
              ? e.negate(lowBits(e, value.bits(), instruction.register(2)))
              : e.amount(Math.floorMod(-modulo(constant, value.bits()), value.bits()));
      result = e.emitIfLegal(G_ROTR, value.type(), value, opposite);
    }
    if (result == null) {
      value = e.stable(instruction, 1);
      result = e.emit(left ? G_FSHL : G_FSHR, value.type(), value, value, instruction.operand(2));
    }
    e.finish(instruction, result);
  }

  static void funnel(Emitter e, Instruction instruction) {
    boolean left = instruction.opcode() == G_FSHL;
    VirtualRegister high = instruction.register(1);
    VirtualRegister low = instruction.register(2);
    VirtualRegister kept = left ? high : low;
    int bits = laneBits(high);
    IntConstant constant = e.values().constant(instruction.register(3));
    int amount = constant == null ? -1 : modulo(constant, bits);
    if (amount == 0 || bits == 1) {
      e.finish(instruction, kept);
    } else if (amount > 0) {
      e.finish(instruction, rightByConstant(e, high, low, left ? bits - amount : amount));
    } else {
      Amounts amounts = reduce(e, e.stable(instruction, 3), bits);
      e.finish(instruction, byVariable(e, left, kept, left ? low : high, amounts));
    }
  }

  /** Shifts {@code kept}, and fills it from {@code other} in two steps, so that 0 is in range. */
  static VirtualRegister byVariable(
      Emitter e, boolean left, VirtualRegister kept, VirtualRegister other, Amounts amounts) {
    GenericOpcode opposite = left ? G_LSHR : G_SHL;
    VirtualRegister shifted = e.binary(left ? G_SHL : G_LSHR, kept, amounts.amount());
    VirtualRegister filling = e.binary(opposite, e.shift(opposite, other, 1), amounts.complement());
    return e.binary(G_OR, shifted, filling);
  }

  private static VirtualRegister rightByConstant(
      Emitter e, VirtualRegister high, VirtualRegister low, int amount) {
    VirtualRegister direct =
        high.type().isVector() || Folding.isZero(high) || Folding.isZero(low)
            ? null
            : e.emitIfLegal(G_FSHR, high.type(), high, low, e.amount(amount));
    return direct != null
        ? direct
        : e.binary(
            G_OR, e.shift(G_LSHR, low, amount), e.shift(G_SHL, high, laneBits(high) - amount));
  }

  private static Amounts reduce(Emitter e, VirtualRegister amount, int bits) {
    if (Integer.bitCount(bits) == 1) {
      return Amounts.masked(e, lowBits(e, bits, amount), bits);
    }
    VirtualRegister extended = e.resize(G_ZEXT, e.types().container(amount.bits()), amount);
    VirtualRegister reduced =
        e.resize(G_ZEXT, e.types().part(bits), smallRemainder(e, extended, bits));
    return new Amounts(reduced, e.binary(G_SUB, e.constant(reduced.type(), bits - 1L), reduced));
  }

  /** Sums the remainders of the words times those of their weights, with no wide division. */
  private static VirtualRegister smallRemainder(Emitter e, VirtualRegister value, int modulus) {
    VirtualRegister[] words = e.parts(value);
    VirtualRegister remainder = e.binary(G_UREM, words[words.length - 1], modulus);
    for (int i = words.length - 2; i >= 0; i--) {
      long weight = 2 * Long.remainderUnsigned(1L << (words[i].bits() - 1), modulus);
      VirtualRegister carried = e.binary(G_MUL, remainder, weight);
      remainder =
          e.binary(G_UREM, e.binary(G_ADD, carried, e.binary(G_UREM, words[i], modulus)), modulus);
    }
    return remainder;
  }

  /** A register that equals {@code amount} modulo {@code bits}, a power of two. */
  private static VirtualRegister lowBits(Emitter e, int bits, VirtualRegister amount) {
    boolean hasEnough = laneBits(amount) >= Integer.numberOfTrailingZeros(bits);
    Type type = amount.type().isVector() ? withLaneBits(amount.type(), bits) : e.types().part(bits);
    return e.resize(hasEnough ? G_ANYEXT : G_ZEXT, type, amount);
  }

  private static int modulo(IntConstant amount, int bits) {
    return amount.bits() <= Long.SIZE
        ? (int) Long.remainderUnsigned(amount.unsigned(), bits)
        : amount.bigUnsigned().mod(BigInteger.valueOf(bits)).intValue();
  }
}
