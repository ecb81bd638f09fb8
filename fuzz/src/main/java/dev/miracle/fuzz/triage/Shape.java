package dev.miracle.fuzz.triage;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.minimize.Functions;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a minimal function is made of, without its types and values.
 *
 * @param opcodes those that do more than carry values in and out; if there are none, those that do
 * @param folded those with only constant operands. The minimizer has tried their value in their
 *     place, so the failure lies in how the backend evaluates them, whichever pass asks.
 */
record Shape(List<String> opcodes, List<String> folded) {
  private static final Set<Opcode> PLUMBING = Set.of(COPY, G_CONSTANT, G_BR);

  /** Leaves that hide a value, and the conversions around an argument or a result. */
  private static final Set<Opcode> CARRIERS =
      Set.of(
          G_TRUNC,
          G_ZEXT,
          G_SEXT,
          G_ANYEXT,
          G_MERGE_VALUES,
          G_UNMERGE_VALUES,
          G_INTTOPTR,
          G_PTRTOINT,
          G_FREEZE,
          G_CONSTANT_FOLD_BARRIER);

  static Shape of(MachineFunction function) {
    List<Instruction> work =
        Functions.instructions(function).stream()
            .filter(at -> !PLUMBING.contains(at.opcode()) && !at.is(Trait.RETURN))
            .toList();
    Predicate<Instruction> essential = at -> !CARRIERS.contains(at.opcode());
    List<String> opcodes = names(work, essential);
    return new Shape(
        opcodes.isEmpty() ? names(work, at -> true) : opcodes,
        names(work, essential.and(Shape::hasOnlyConstants)));
  }

  private static List<String> names(List<Instruction> work, Predicate<Instruction> wanted) {
    return work.stream().filter(wanted).map(at -> at.opcode().name()).distinct().sorted().toList();
  }

  private static boolean hasOnlyConstants(Instruction instruction) {
    List<VirtualRegister> uses = Functions.uses(instruction);
    return !uses.isEmpty()
        && instruction.accesses().isEmpty()
        && uses.stream().allMatch(use -> Definitions.constant(use) != null);
  }

  /** Whether one shape is the other with more around it, which only makes the failure visible. */
  boolean nests(Shape other) {
    if (opcodes.isEmpty() || other.opcodes.isEmpty()) {
      return opcodes.equals(other.opcodes);
    }
    return opcodes.containsAll(other.opcodes) || other.opcodes.containsAll(opcodes);
  }

  boolean foldsLike(Shape other) {
    return folded.stream().anyMatch(other.folded::contains);
  }

  /** Whether {@code instruction} is of a kind without which this shape would not fail. */
  boolean needs(Instruction instruction) {
    return (folded.isEmpty() ? opcodes : folded).contains(instruction.opcode().name());
  }

  /** Whether {@code other}, the shape of a function that is not minimal, has all of this one. */
  boolean occursIn(Shape other) {
    return other.opcodes.containsAll(folded.isEmpty() ? opcodes : folded);
  }
}
