package dev.miracle.selector.legalize;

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
    Type type = e.types().part(instruction.type(0).bits());
    VirtualRegister minusOne = e.constant(type, -1);
    VirtualRegister oneOrZero = e.resize(G_ZEXT, type, e.compare(greater, left, right));
    VirtualRegister order =
        e.select(e.compare(greater.swapped(), left, right), minusOne, oneOrZero);
    e.finish(instruction, e.resize(G_SEXT, instruction.type(0), order));
  }

  /** Defines a result and its overflow flag from the exact result, in a wider type. */
  static void finishChecked(Emitter e, Instruction instruction, VirtualRegister exact) {
    VirtualRegister wrapped =
        e.extendInPlace(Signedness.extension(instruction), exact, instruction.type(0).bits());
    e.finish(instruction, exact, e.compare(IntPredicate.NE, exact, wrapped));
  }
}
