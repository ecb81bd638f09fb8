package dev.miracle.fuzz.cause;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_BR;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;

import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.ir.IntrinsicNames;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a function and its callees are made of, without its types and values.
 *
 * @param opcodes those that do more than carry values in and out; if there are none, those that do
 */
public record OpcodeShape(List<String> opcodes) {
  private static final Set<Opcode> PLUMBING = Set.of(COPY, G_CONSTANT, G_BR);

  /** There are many ways to put a vector together or to take it apart. */
  private static final Set<String> LANE_MOVES =
      GenericOpcode.where(opcode -> opcode.has(OpcodeFact.MOVES_LANES)).stream()
          .map(GenericOpcode::family)
          .collect(Collectors.toUnmodifiableSet());

  private static final Set<String> ACCESSES =
      Set.of(GenericOpcode.G_LOAD.family(), GenericOpcode.G_STORE.family());

  private static final Set<String> ADDRESSES =
      Stream.of(GenericOpcode.G_PTR_ADD, GenericOpcode.G_FRAME_INDEX, GenericOpcode.G_GLOBAL_VALUE)
          .map(GenericOpcode::family)
          .collect(Collectors.toUnmodifiableSet());

  /** In generic opcodes wherever the program has a meaning, so that languages can be compared. */
  public static OpcodeShape of(Program program) {
    return instructions(program).map(OpcodeShape::of).orElseGet(() -> asWritten(program));
  }

  /** In the words of the program's own language. */
  public static OpcodeShape asWritten(Program program) {
    return program instanceof IrProgram ir
        ? new OpcodeShape(IrOperations.essential(ir))
        : of(program);
  }

  /** Empty for IR that cannot be lowered. */
  static Optional<List<Instruction>> instructions(Program program) {
    try {
      return Optional.of(
          LinkUnit.of(program.function()).functions().stream()
              .flatMap(each -> FunctionViews.instructions(each).stream())
              .toList());
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }

  /** Whether {@code at} only hands on the value of its one operand, perhaps at another width. */
  static boolean handsOn(Instruction at) {
    return at.opcode() == COPY || at.opcode().has(OpcodeFact.ADAPTS_TYPE);
  }

  static OpcodeShape of(List<Instruction> instructions) {
    List<Instruction> work =
        instructions.stream()
            .filter(at -> !PLUMBING.contains(at.opcode()) && !at.is(Trait.RETURN))
            .filter(at -> !at.opcode().isCallFrame())
            .toList();
    List<String> opcodes =
        names(work, at -> !at.opcode().has(OpcodeFact.ADAPTS_TYPE) || splitsWord(at));
    return new OpcodeShape(opcodes.isEmpty() ? names(work, at -> true) : opcodes);
  }

  /** A value that is merely too wide for one register is split into whole words. */
  private static boolean splitsWord(Instruction at) {
    return at.opcode() == G_UNMERGE_VALUES
        && at.type(0).bits() < at.block().function().machine().pointerType().bits();
  }

  private static List<String> names(List<Instruction> work, Predicate<Instruction> wanted) {
    return work.stream().filter(wanted).map(OpcodeShape::name).distinct().sorted().toList();
  }

  /**
   * The opcode, but the own name of a target intrinsic, since those have nothing else in common.
   */
  static String name(Instruction at) {
    MirModule module = at.block().function().module();
    return module != null
            && at.opcode() == GenericOpcode.G_INTRINSIC
            && at.operand(at.defCount()) instanceof Intrinsic called
            && module.measured(called) != null
        ? IntrinsicNames.withoutTypes(called.name().replaceFirst("\\.\\d+$", ""))
        : at.opcode().name();
  }

  /** The families, without those that only move lanes unless there are no others. */
  public Set<String> work() {
    Set<String> work = families();
    work.removeAll(LANE_MOVES);
    return work.isEmpty() ? families() : work;
  }

  /** The {@link #work} without loads and stores, and their addresses. */
  Set<String> workBesidesMemory() {
    Set<String> work = work();
    work.removeAll(ACCESSES);
    work.removeAll(ADDRESSES);
    return work;
  }

  /** Whether it loads, stores or does both, as the names of those families. */
  List<String> accesses() {
    return families().stream().filter(ACCESSES::contains).toList();
  }

  /** The opcodes, with those that a compiler handles in one place under one name. */
  public Set<String> families() {
    return opcodes.stream().map(OpcodeShape::family).collect(Collectors.toCollection(TreeSet::new));
  }

  static String family(String opcode) {
    GenericOpcode generic = GenericOpcode.named(opcode);
    return generic == null ? opcode : generic.family();
  }

  /** How many instructions of {@code program} belong to a family. */
  static int count(String family, Program program) {
    Stream<String> opcodes =
        instructions(program)
            .map(all -> all.stream().map(OpcodeShape::name))
            .orElseGet(() -> IrOperations.names((IrProgram) program));
    return (int) opcodes.map(OpcodeShape::family).filter(family::equals).count();
  }

  /** Whether {@code instruction} belongs to this shape, or could carry a value within it. */
  public boolean involves(Instruction instruction) {
    return !instruction.is(Trait.TERMINATOR)
        && (instruction.opcode().has(OpcodeFact.ADAPTS_TYPE) || has(family(name(instruction))));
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
