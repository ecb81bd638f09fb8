package dev.miracle.fuzz.cause;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a minimal function and its callees are made of, without its types and values.
 *
 * @param opcodes those that do more than carry values in and out; if there are none, those that do
 * @param folded those that compute from constants alone. The minimizer has tried their value in
 *     their place, so the failure lies in how the backend evaluates them, whichever pass asks.
 */
public record OpcodeShape(List<String> opcodes, List<String> folded) {
  private static final int MOST_BYSTANDERS = 3;

  private static final Set<Opcode> PLUMBING = Set.of(COPY, G_CONSTANT, G_BR);

  /** The families that pass a defined value on as it is. */
  private static final Set<String> INERT = familiesWith(OpcodeFact.KEEPS_VALUE);

  /** There are many ways to put a vector together or to take it apart. */
  private static final Set<String> LANE_MOVES = familiesWith(OpcodeFact.MOVES_LANES);

  /** Each way to choose between two values keeps both of them in use. */
  private static final Set<String> CHOICES = familiesWith(OpcodeFact.CHOOSES);

  private static Set<String> familiesWith(OpcodeFact fact) {
    return GenericOpcode.where(opcode -> opcode.has(fact)).stream()
        .map(GenericOpcode::family)
        .collect(Collectors.toUnmodifiableSet());
  }

  public static OpcodeShape of(MachineFunction function) {
    return of(instructions(function));
  }

  private static List<Instruction> instructions(MachineFunction function) {
    return LinkUnit.of(function).functions().stream()
        .flatMap(each -> FunctionViews.instructions(each).stream())
        .toList();
  }

  /** The instructions whose opcodes make up the shape of {@code function}. */
  static List<Instruction> essentials(MachineFunction function) {
    List<String> opcodes = of(function).opcodes;
    return instructions(function).stream()
        .filter(at -> opcodes.contains(at.opcode().name()))
        .toList();
  }

  /** Whether {@code at} only hands on the value of its one operand, perhaps at another width. */
  static boolean handsOn(Instruction at) {
    return at.opcode() == COPY || at.opcode().has(OpcodeFact.ADAPTS_TYPE);
  }

  private static OpcodeShape of(List<Instruction> instructions) {
    List<Instruction> work =
        instructions.stream()
            .filter(at -> !PLUMBING.contains(at.opcode()) && !at.is(Trait.RETURN))
            .filter(at -> !at.opcode().isCallFrame())
            .toList();
    Predicate<Instruction> essential =
        at -> !at.opcode().has(OpcodeFact.ADAPTS_TYPE) || splitsWord(at);
    List<String> opcodes = names(work, essential);
    return new OpcodeShape(
        opcodes.isEmpty() ? names(work, at -> true) : opcodes,
        names(
            work,
            essential
                .and(at -> at.opcode() != G_BUILD_VECTOR)
                .and(onConstantsAlone(work)::contains)));
  }

  /** A value that is merely too wide for one register is split into whole words. */
  private static boolean splitsWord(Instruction at) {
    return at.opcode() == G_UNMERGE_VALUES
        && at.type(0).bits() < at.block().function().machine().pointerType().bits();
  }

  private static List<String> names(List<Instruction> work, Predicate<Instruction> wanted) {
    return work.stream().filter(wanted).map(at -> at.opcode().name()).distinct().sorted().toList();
  }

  private static Set<Instruction> onConstantsAlone(List<Instruction> work) {
    Set<Instruction> foldable = new HashSet<>();
    for (Instruction at : work) {
      List<VirtualRegister> uses = FunctionViews.uses(at);
      if (!uses.isEmpty()
          && at.accesses().isEmpty()
          && at.opcode() != G_CONSTANT_FOLD_BARRIER
          && uses.stream()
              .allMatch(
                  use ->
                      Definitions.constant(use) != null || foldable.contains(use.definition()))) {
        foldable.add(at);
      }
    }
    return foldable;
  }

  /** Whether one shape is the other with more around it, which only makes the failure visible. */
  boolean nests(OpcodeShape other) {
    if (opcodes.isEmpty() || other.opcodes.isEmpty()) {
      return opcodes.equals(other.opcodes);
    }
    return occursIn(other) || other.occursIn(this);
  }

  /** Whether both do the same work, with operands and results that travel in other ways. */
  boolean computesLike(OpcodeShape other) {
    Set<String> work = families();
    Set<String> otherWork = other.families();
    for (Set<String> routes : List.of(LANE_MOVES, CHOICES)) {
      work.removeAll(routes);
      otherWork.removeAll(routes);
    }
    return !work.isEmpty() && work.equals(otherWork);
  }

  /** Whether this does all the work of {@code other} and little more, however its lanes travel. */
  boolean doesAllOf(OpcodeShape other) {
    return families().containsAll(other.work())
        && opcodes.size() <= other.opcodes.size() + MOST_BYSTANDERS;
  }

  /** The families, without those that only move lanes unless there are no others. */
  Set<String> work() {
    Set<String> work = families();
    work.removeAll(LANE_MOVES);
    return work.isEmpty() ? families() : work;
  }

  /** The opcodes, with those that a compiler handles in one place under one name. */
  public Set<String> families() {
    return opcodes.stream().map(OpcodeShape::family).collect(Collectors.toCollection(TreeSet::new));
  }

  static String family(String opcode) {
    GenericOpcode generic = GenericOpcode.named(opcode);
    return generic == null ? opcode : generic.family();
  }

  /** The share of the opcodes of both that both have. */
  public double likeness(OpcodeShape other) {
    Set<String> all = families();
    Set<String> others = other.families();
    long shared = all.stream().filter(others::contains).count();
    all.addAll(others);
    return all.isEmpty() ? 1 : (double) shared / all.size();
  }

  boolean hasUndefinedValue() {
    return opcodes.contains(G_IMPLICIT_DEF.name());
  }

  /** Whether both need an undefined value, or both a hidden constant. No argument would do. */
  boolean sharesOddLeafWith(OpcodeShape other) {
    return Stream.of(G_IMPLICIT_DEF.name(), G_CONSTANT_FOLD_BARRIER.name())
        .anyMatch(leaf -> opcodes.contains(leaf) && other.opcodes.contains(leaf));
  }

  /**
   * Whether both need one instruction that does nothing. The minimizer has tried without it, so the
   * backend mistakes it, and the rest only shows that.
   */
  boolean needsSameHintAs(OpcodeShape other) {
    return !hasUndefinedValue()
        && !other.hasUndefinedValue()
        && families().stream().filter(INERT::contains).anyMatch(other.families()::contains);
  }

  boolean foldsLike(OpcodeShape other) {
    return !Collections.disjoint(foldedFamilies(), other.foldedFamilies());
  }

  List<String> foldedFamilies() {
    return folded.stream().map(OpcodeShape::family).distinct().toList();
  }

  /** Whether {@code instruction} belongs to this shape, or could carry a value within it. */
  public boolean involves(Instruction instruction) {
    return !instruction.is(Trait.TERMINATOR)
        && (instruction.opcode().has(OpcodeFact.ADAPTS_TYPE)
            || has(family(instruction.opcode().name())));
  }

  /** Whether {@code other} has all of this shape. */
  public boolean occursIn(OpcodeShape other) {
    return opcodes.stream().map(OpcodeShape::family).allMatch(other::has);
  }

  private boolean has(String family) {
    return opcodes.stream().map(OpcodeShape::family).anyMatch(family::equals);
  }

  public boolean occursAmong(List<Instruction> instructions) {
    return occursIn(of(instructions));
  }
}
