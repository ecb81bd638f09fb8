package dev.miracle.selector.legalize;

import dev.miracle.selector.legalize.Rule.Action;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules of a group of opcodes. The first that applies to an instruction is carried out, and
 * whatever that produces is looked up again. Type indices are those of the opcode's {@link Form}.
 */
public final class Rules {
  private final RegisterTypes types;
  private final List<Rule> rules = new ArrayList<>();

  Rules(RegisterTypes types) {
    this.types = types;
  }

  public void legal() {
    legalIf(instruction -> true);
  }

  public Rules legalIf(Predicate<Instruction> applies) {
    return add(new Rule(Action.LEGAL, applies));
  }

  /** Keeps an instruction whose type 0 is one of {@code legal}. */
  public Rules legalFor(Type... legal) {
    return legalFor(0, legal);
  }

  public Rules legalFor(int typeIndex, Type... legal) {
    List<Type> listed = List.of(legal);
    return legalIf(instruction -> listed.contains(Rule.typeAt(instruction, typeIndex)));
  }

  /** Keeps an instruction whose types 0 and 1 are these. */
  public Rules legalForPair(Type first, Type second) {
    return legalForPairs(List.of(first), List.of(second));
  }

  /** The same for every combination. */
  public Rules legalForPairs(List<Type> first, List<Type> second) {
    return legalIf(at -> first.contains(Rule.typeAt(at, 0)) && second.contains(Rule.typeAt(at, 1)));
  }

  /** Expresses the operation by others. */
  public void lower() {
    lowerIf(instruction -> true);
  }

  public Rules lowerIf(Predicate<Instruction> applies) {
    return add(new Rule(Action.LOWER, applies));
  }

  /** Computes on a scalar that does not fill its parts as on the one that does. */
  public Rules widen(int typeIndex) {
    return widenIf(typeIndex, instruction -> true);
  }

  public Rules widenIf(int typeIndex, Predicate<Instruction> applies) {
    Function<Instruction, Type> container =
        instruction -> types.container(Rule.typeAt(instruction, typeIndex).bits());
    Predicate<Instruction> hasRoom =
        instruction -> {
          int bits = Rule.typeAt(instruction, typeIndex).bits();
          return bits < types.container(bits).bits() && applies.test(instruction);
        };
    return add(new Rule(Action.WIDEN, hasRoom, typeIndex, container, ""));
  }

  /** Computes on a scalar of several words one word at a time. It must follow {@link #widen}. */
  public Rules narrow(int typeIndex) {
    int wordBits = types.word().bits();
    return add(
        new Rule(
            Action.NARROW, instruction -> Rule.typeAt(instruction, typeIndex).bits() > wordBits));
  }

  /** Extends or truncates an amount, count, condition, carry, offset or address to {@code type}. */
  public Rules convert(int typeIndex, Type type) {
    return convert(typeIndex, instruction -> type);
  }

  public Rules convert(int typeIndex, Function<Instruction, Type> type) {
    Predicate<Instruction> differs =
        instruction -> Rule.typeAt(instruction, typeIndex) != type.apply(instruction);
    return add(new Rule(Action.CONVERT, differs, typeIndex, type, ""));
  }

  /** Calls {@code routine} with the integer operands when the result has {@code type}. */
  public Rules libcall(Type type, String routine) {
    Predicate<Instruction> matches = instruction -> instruction.type(0) == type;
    return add(new Rule(Action.LIBCALL, matches, 0, instruction -> type, routine));
  }

  private Rules add(Rule rule) {
    rules.add(rule);
    return this;
  }

  Stream<Rule> stream() {
    return rules.stream();
  }
}
