package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Lowers the operations that are a comparison and a choice. */
final class Arithmetic {
  private Arithmetic() {}

  static void minimum(Emitter e, Instruction instruction) {
    choose(e, instruction, Signedness.greater(instruction).swapped());
  }

  static void maximum(Emitter e, Instruction instruction) {
    choose(e, instruction, Signedness.greater(instruction));
  }

  private static void choose(Emitter e, Instruction instruction, IntPredicate predicate) {
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    e.finish(instruction, e.select(e.compare(predicate, left, right), left, right));
  }

  static void absolute(Emitter e, Instruction instruction) {
    VirtualRegister value = e.stable(instruction, 1);
    if (e.types().holds(value.type())) {
      VirtualRegister negated = e.negate(value);
      e.finish(instruction, e.select(e.compare(IntPredicate.SGT, value, 0), value, negated));
    } else {
      e.finish(instruction, negateIf(e, e.signMask(value), value));
    }
  }

  /** Negates {@code value} where {@code mask} is all ones, and keeps it where that is zero. */
  static VirtualRegister negateIf(Emitter e, VirtualRegister mask, VirtualRegister value) {
    return e.binary(G_SUB, e.binary(G_XOR, value, mask), mask);
  }

  static void absoluteDifference(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    VirtualRegister difference = e.binary(G_SUB, left, right);
    VirtualRegister negated = e.negate(difference);
    VirtualRegister greater = e.compare(Signedness.greater(instruction), left, right);
    e.finish(instruction, e.select(greater, difference, negated));
  }

  static void threeWay(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    IntPredicate greater = Signedness.greater(instruction);
    Type type = left.type().isVector() ? left.type() : e.types().part(instruction.type(0).bits());
    VirtualRegister minusOne = e.constant(type, -1);
    VirtualRegister oneOrZero = e.resize(G_ZEXT, type, e.compare(greater, left, right));
    VirtualRegister order =
        e.select(e.compare(greater.swapped(), left, right), minusOne, oneOrZero);
    e.finish(instruction, e.resize(G_SEXT, instruction.type(0), order));
  }

  /** The result moves the wrong way from the first operand exactly when it overflows. */
  static void overflow(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 2);
    VirtualRegister right = e.stable(instruction, 3);
    boolean subtracts = Signedness.subtracts(instruction);
    VirtualRegister result = e.binary(subtracts ? G_SUB : G_ADD, left, right);
    IntPredicate greater = Signedness.greater(instruction);
    VirtualRegister overflows = e.compare(subtracts ? greater : greater.swapped(), result, left);
    if (Signedness.isSigned(instruction)) {
      overflows = e.binary(G_XOR, overflows, e.compare(IntPredicate.SLT, right, 0));
    }
    e.finish(instruction, result, overflows);
  }

  /** The common bits count in full and the others by half, so no sum can overflow. */
  static void average(Emitter e, Instruction instruction) {
    VirtualRegister left = e.stable(instruction, 1);
    VirtualRegister right = e.stable(instruction, 2);
    VirtualRegister different = e.binary(G_XOR, left, right);
    VirtualRegister half = e.shift(Signedness.rightShift(instruction), different, 1);
    boolean roundsUp = instruction.opcode() == G_UAVGCEIL || instruction.opcode() == G_SAVGCEIL;
    e.finish(
        instruction,
        e.binary(roundsUp ? G_SUB : G_ADD, e.binary(roundsUp ? G_OR : G_AND, left, right), half));
  }

  /** Defines a result and its overflow flag from the exact result, in a wider type. */
  static void finishChecked(Emitter e, Instruction instruction, VirtualRegister exact) {
    VirtualRegister wrapped =
        e.extendInPlace(Signedness.extension(instruction), exact, laneBits(instruction.type(0)));
    e.finish(instruction, exact, e.compare(IntPredicate.NE, exact, wrapped));
  }
}
