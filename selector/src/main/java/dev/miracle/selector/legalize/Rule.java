package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One line of a legality table.
 *
 * @param typeIndex the operands that the action changes
 * @param type what a widening or conversion changes them to
 * @param routine what a library call calls
 */
record Rule(
    Action action,
    Predicate<Instruction> applies,
    int typeIndex,
    Function<Instruction, Type> type,
    String routine) {
  enum Action {
    LEGAL,
    WIDEN,
    NARROW,
    CONVERT,
    LOWER,
    LIBCALL
  }

  Rule(Action action, Predicate<Instruction> applies) {
    this(action, applies, 0, instruction -> Type.NONE, "");
  }

  static Type typeAt(Instruction instruction, int typeIndex) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    int operand = 0;
    while (form.typeIndex(operand) != typeIndex) {
      operand++;
    }
    return instruction.type(operand);
  }
}
