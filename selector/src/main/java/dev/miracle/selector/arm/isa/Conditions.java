package dev.miracle.selector.arm.isa;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;

/** The predicate of an instruction: a condition code, then {@code $cpsr} or {@code $noreg}. */
public final class Conditions {
  public static final int ALWAYS = 14;

  private static final List<String> NAMES =
      List.of(
          "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "");

  private Conditions() {}

  /** The code of a condition such as {@code eq}. */
  public static int named(String name) {
    return NAMES.indexOf(name);
  }

  static String suffix(long code) {
    return NAMES.get((int) code);
  }

  public static int opposite(int code) {
    return code ^ 1;
  }

  /** Where the condition code stands among the operands; negative if there is none. */
  public static int indexIn(Instruction instruction) {
    return instruction.opcode() instanceof ArmOpcode opcode ? opcode.predicateIndex() : -1;
  }

  public static int of(Instruction instruction) {
    int index = indexIn(instruction);
    return index < 0 ? ALWAYS : (int) instruction.immediate(index);
  }

  public static void set(Instruction instruction, int code) {
    int index = indexIn(instruction);
    instruction.setOperand(index, Immediate.of(code));
    instruction.setOperand(index + 1, code == ALWAYS ? PhysicalRegister.NONE : Registers.CPSR);
  }
}
