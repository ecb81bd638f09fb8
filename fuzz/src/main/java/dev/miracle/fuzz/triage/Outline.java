package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.minimize.Functions;
import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.Scratch;
import dev.miracle.oracle.judge.Case;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A case without what differs between two reductions of one bug: names, the order of instructions,
 * the way in which values get in and out, and the exact values of constants.
 *
 * @param size as {@link Failure#size}
 * @param steps each operation with its types and flags, and where its operands come from
 * @param needsSpecialInput whether it states inputs, each with some value other than 0, 1 and -1
 * @param needsNeighbours whether it is compiled with other functions
 */
record Outline(
    int size, Shape shape, List<String> steps, boolean needsSpecialInput, boolean needsNeighbours) {
  static Outline of(Case subject) {
    MachineFunction function = subject.function();
    Set<VirtualRegister> used = new HashSet<>();
    LinkUnit.of(function).functions().stream()
        .flatMap(each -> Functions.instructions(each).stream())
        .forEach(at -> used.addAll(Functions.uses(at)));
    return new Outline(
        Functions.operations(function),
        Shape.of(function),
        Shape.essentials(function).stream().map(at -> step(at, used)).sorted().toList(),
        !subject.inputs().isEmpty()
            && subject.inputs().stream().noneMatch(stated -> isPlain(stated.input())),
        !subject.neighbours().isEmpty());
  }

  private static String step(Instruction at, Set<VirtualRegister> used) {
    List<String> parts = new ArrayList<>();
    for (VirtualRegister def : Functions.defs(at)) {
      parts.add((used.contains(def) ? "gives " : "drops ") + def.type());
    }
    for (int i = at.defCount(); i < at.explicitCount(); i++) {
      Operand operand = at.operand(i);
      if (operand instanceof VirtualRegister use) {
        parts.add(use.type() + " from " + origin(use));
      } else if (operand instanceof IntPredicate
          || operand instanceof FloatPredicate
          || operand instanceof Intrinsic) {
        parts.add(operand.toString());
      }
    }
    at.accesses().forEach(access -> parts.add("accesses " + access.type() + access.ordering()));
    Collections.sort(parts);
    return Shape.family(at.opcode().name()) + " " + at.flags() + " " + parts;
  }

  private static String origin(VirtualRegister value) {
    Instruction source = value.definition();
    while (source != null && Shape.handsOn(source) && !Functions.uses(source).isEmpty()) {
      source = Functions.uses(source).get(0).definition();
    }
    if (source == null || source.opcode() == GenericOpcode.COPY) {
      return "an argument";
    } else if (source.opcode() == GenericOpcode.G_CONSTANT
        && source.operand(1) instanceof IntConstant constant) {
      return isPlain(constant) ? "a plain constant" : "a special constant";
    }
    return Shape.family(source.opcode().name());
  }

  /** Pointers are left out, and so is memory, which a case states wherever it is read. */
  private static boolean isPlain(Input input) {
    return input.registers().stream()
        .allMatch(
            value ->
                Math.abs(value.low() - Scratch.ADDRESS) <= Scratch.SIZE
                    || (isPlain(
                            IntConstant.of(
                                Math.min(Long.SIZE, value.register().bits()), value.low()))
                        && isPlain(IntConstant.of(Long.SIZE, value.high()))));
  }

  /** The values that the minimizer ends at where any value would do. */
  private static boolean isPlain(IntConstant constant) {
    return constant.bigSigned().abs().compareTo(BigInteger.ONE) <= 0;
  }

  /** The instructions that do more than carry values in and out. */
  int operations() {
    return steps.size();
  }

  boolean sharesWorkWith(Outline other) {
    return shape.work().equals(other.shape.work())
        || !Collections.disjoint(shape.work(), other.shape.work());
  }

  /** Whether this is no smaller than {@code other}, and has every kind of its operations. */
  boolean covers(Outline other) {
    return operations() >= other.operations() && shape.families().containsAll(other.shape.work());
  }
}
