package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A case without what differs between two reductions of one bug: names, the order of instructions,
 * the way in which values get in and out, and the exact values of constants.
 *
 * @param steps each operation with its flags, the kinds of its types and where its operands come
 *     from
 * @param annotations the conventions and attributes of IR
 * @param needsSpecialInput whether it states inputs, none of them {@linkplain OrdinaryInputs
 *     ordinary}
 * @param needsNeighbours whether it is compiled with other functions
 */
public record CaseOutline(
    OpcodeShape shape,
    List<String> steps,
    Set<String> annotations,
    boolean needsSpecialInput,
    boolean needsNeighbours) {
  private static final String SPECIAL = "special";
  private static final String VECTOR = "vector";
  private static final String ARGUMENT = "an argument";

  private static final String SPECIAL_CONSTANT = "a " + SPECIAL + " constant";

  public static CaseOutline of(Case subject) {
    Program program = subject.program();
    OpcodeShape shape = OpcodeShape.of(program);
    List<Instruction> all = OpcodeShape.instructions(program).orElse(List.of());

    List<Instruction> essential =
        all.stream().filter(at -> shape.opcodes().contains(OpcodeShape.name(at))).toList();
    List<String> steps = essential.stream().map(CaseOutline::step).sorted().toList();
    if (program instanceof IrProgram ir && IrOperations.onlyCallsInAnUnusualWay(ir)) {
      // Any arguments will do that fill the registers, and the minimizer cannot trade them.
      steps = IrOperations.calls(ir);
    } else if (program instanceof IrProgram ir && essential.isEmpty()) {
      // What is left is the way in which the function is called.
      steps =
          Stream.concat(
                  IrOperations.steps(ir).stream(),
                  Stream.of(ir.definition().signature().toString()))
              .toList();
    }
    return new CaseOutline(
        shape,
        steps,
        program instanceof IrProgram ir ? IrOperations.annotations(ir) : Set.of(),
        !all.isEmpty() && OrdinaryInputs.areLackingIn(subject),
        !subject.neighbours().isEmpty());
  }

  private static String kindOf(Type type) {
    boolean isUsual =
        Integer.bitCount(type.bits()) == 1 && type.bits() <= (type.isVector() ? 2 : 1) * Long.SIZE;
    return (isUsual ? "" : SPECIAL + " ") + (type.isVector() ? VECTOR : "scalar");
  }

  private static String step(Instruction at) {
    String name = OpcodeShape.name(at);
    List<String> parts = new ArrayList<>();
    for (VirtualRegister def : FunctionViews.defs(at)) {
      parts.add("gives " + kindOf(def.type()));
    }
    for (int i = at.defCount(); i < at.explicitCount(); i++) {
      Operand operand = at.operand(i);
      if (operand instanceof VirtualRegister use) {
        String origin = origin(use);
        // A constant's own width says nothing: the minimizer leaves it wherever its value fits.
        parts.add(
            origin.equals(SPECIAL_CONSTANT) ? origin : kindOf(use.type()) + " from " + origin);
      } else if (operand instanceof IntPredicate
          || operand instanceof FloatPredicate
          || (operand instanceof Intrinsic && name.equals(at.opcode().name()))) {
        parts.add(operand.toString());
      }
    }
    for (MemoryAccess access : at.accesses()) {
      boolean truncates =
          at.is(Trait.STORES)
              && !at.is(Trait.LOADS)
              && !FunctionViews.uses(at).isEmpty()
              && FunctionViews.uses(at).get(0).bits() > access.type().bits();
      parts.add(
          (truncates ? "truncates to " : "accesses ")
              + kindOf(access.type())
              + (access.isAtomic() ? " at once" : ""));
    }
    Collections.sort(parts);
    return OpcodeShape.family(name) + " " + at.flags() + " " + parts;
  }

  private static String origin(VirtualRegister value) {
    Instruction source = value.definition();
    while (source != null && OpcodeShape.handsOn(source) && !FunctionViews.uses(source).isEmpty()) {
      source = FunctionViews.uses(source).get(0).definition();
    }
    if (source == null || source.opcode() == GenericOpcode.COPY) {
      return ARGUMENT;
    } else if (source.opcode() == GenericOpcode.G_CONSTANT
        && source.operand(1) instanceof IntConstant constant) {
      return isPlain(constant) ? ARGUMENT : SPECIAL_CONSTANT;
    }
    return OpcodeShape.family(OpcodeShape.name(source));
  }

  /** The values that the minimizer ends at where any value would do. */
  private static boolean isPlain(IntConstant constant) {
    return constant.bigSigned().abs().compareTo(BigInteger.ONE) <= 0;
  }

  /** Equal for cases that do the same, on the same kinds of types and values. */
  public String canonicalForm() {
    return (needsSpecialInput ? SPECIAL + " input " : "") + steps + annotations;
  }

  boolean hasVectors() {
    return steps.stream().anyMatch(step -> step.contains(VECTOR));
  }

  /** The instructions that do more than carry values in and out. */
  public int operations() {
    return steps.size();
  }
}
