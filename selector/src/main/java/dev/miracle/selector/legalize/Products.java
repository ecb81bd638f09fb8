package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/** Expands multiplications: of several words, and those that need the high half. */
final class Products {
  private Products() {}

  static void narrow(Emitter e, Instruction instruction) {
    VirtualRegister[] left = e.parts(e.stable(instruction, 1));
    VirtualRegister[] right = e.parts(e.stable(instruction, 2));
    if (isSignExtendedWord(left) && isSignExtendedWord(right)) {
      VirtualRegister low = e.binary(G_MUL, left[0], right[0]);
      e.finishWithParts(
          instruction, new VirtualRegister[] {low, e.binary(G_SMULH, left[0], right[0])});
    } else {
      e.finishWithParts(instruction, multiply(e, left, right, left.length));
    }
  }

  static void narrowHigh(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    int words = e.parts(left).length;
    VirtualRegister[] product = multiply(e, e.parts(left), e.parts(right), 2 * words);
    VirtualRegister high =
        e.values().join(left.type(), Arrays.copyOfRange(product, words, 2 * words));
    if (Signedness.isSigned(instruction)) {
      // Read as unsigned, a negative factor adds the other one to the high half.
      high = e.binary(G_SUB, high, e.binary(G_AND, e.signMask(left), right));
      high = e.binary(G_SUB, high, e.binary(G_AND, e.signMask(right), left));
    }
    e.finish(instruction, high);
  }

  /** With one factor moved to the top, the wide high half is the narrow one. */
  static void widenHigh(Emitter e, Instruction instruction, Type wide) {
    VirtualRegister left =
        e.resize(Signedness.extension(instruction), wide, instruction.register(1));
    VirtualRegister right = e.resize(G_ANYEXT, wide, instruction.register(2));
    right = e.shift(G_SHL, right, laneBits(wide) - laneBits(instruction.type(0)));
    e.finish(instruction, e.binary((GenericOpcode) instruction.opcode(), left, right));
  }

  static void high(Emitter e, Instruction instruction) {
    VirtualRegister product =
        exact(e, instruction, instruction.register(1), instruction.register(2));
    e.finish(
        instruction,
        e.shift(Signedness.rightShift(instruction), product, laneBits(instruction.type(0))));
  }

  static void overflow(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 2);
    VirtualRegister right = e.stable(instruction, 3);
    if (2 * laneBits(left) <= e.types().word().bits()) {
      Arithmetic.finishChecked(e, instruction, exact(e, instruction, left, right));
      return;
    }
    boolean signed = Signedness.isSigned(instruction);
    VirtualRegister high = e.binary(signed ? G_SMULH : G_UMULH, left, right);
    VirtualRegister low = e.binary(G_MUL, left, right);
    VirtualRegister expected = signed ? e.signMask(low) : e.constant(low.type(), 0);
    e.finish(instruction, low, e.compare(IntPredicate.NE, high, expected));
  }

  /** Rounds toward negative infinity. */
  static void fixedPoint(Emitter e, Instruction instruction) {
    VirtualRegister product =
        exact(e, instruction, instruction.register(1), instruction.register(2));
    product = e.shift(Signedness.rightShift(instruction), product, (int) instruction.immediate(3));
    if (instruction.opcode().has(OpcodeFact.SATURATES)) {
      int bits = laneBits(instruction.type(0));
      product = Saturation.clamp(e, Signedness.isSigned(instruction), product, bits);
    }
    e.finish(instruction, product);
  }

  private static VirtualRegister exact(
      Emitter e, Instruction instruction, VirtualRegister left, VirtualRegister right) {
    GenericOpcode kind = Signedness.extension(instruction);
    Type wide =
        left.type().isVector()
            ? withLaneBits(left.type(), 2 * laneBits(left))
            : e.types().container(2 * left.bits());
    return e.binary(G_MUL, e.resize(kind, wide, left), e.resize(kind, wide, right));
  }

  /** Long multiplication of unsigned numbers, giving the low {@code count} words. */
  private static VirtualRegister[] multiply(
      Emitter e, VirtualRegister[] left, VirtualRegister[] right, int count) {
    VirtualRegister zero = e.constant(e.types().word(), 0);
    VirtualRegister[] sum = new VirtualRegister[count];
    Arrays.fill(sum, zero);
    for (int i = 0; i < left.length; i++) {
      int length = Math.min(right.length + 1, count - i);
      VirtualRegister[] lows = new VirtualRegister[length];
      VirtualRegister[] highs = new VirtualRegister[length];
      for (int j = 0; j < length; j++) {
        lows[j] = j == right.length ? zero : e.binary(G_MUL, left[i], right[j]);
        highs[j] = j == 0 ? zero : e.binary(G_UMULH, left[i], right[j - 1]);
      }
      VirtualRegister[] row = CarryChain.wrapping(e, false, highs, lows);
      row = CarryChain.wrapping(e, false, Arrays.copyOfRange(sum, i, i + length), row);
      System.arraycopy(row, 0, sum, i, length);
    }
    return sum;
  }

  private static boolean isSignExtendedWord(VirtualRegister[] words) {
    Instruction high = words.length == 2 ? Definitions.of(words[1], G_ASHR) : null;
    if (high == null || high.operand(1) != words[0]) {
      return false;
    }
    IntConstant amount = Definitions.constant(high.register(2));
    return amount != null && amount.signed() == words[0].bits() - 1;
  }
}
