package dev.miracle.selector.arm.select;

import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.arm.isa.Registers;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.select.FlagForms;
import org.jspecify.annotations.Nullable;

/** A compare has no def, and a boolean is a zero that a conditional move may replace by one. */
final class ArmFlags implements FlagForms {
  private static final Immediate ZERO = Immediate.of(0);
  private static final Immediate ONE = Immediate.of(1);

  private final Opcode compare;
  private final Opcode negate;
  private final Opcode move;
  private final Opcode moveIf;

  ArmFlags(InstructionSet instructions) {
    compare = instructions.get("CMPri");
    negate = instructions.get("RSBSri");
    move = instructions.get("MOVi");
    moveIf = instructions.get("MOVCCi");
  }

  @Override
  public PhysicalRegister flags() {
    return Registers.CPSR;
  }

  /** FMSTAT has no def either, but what it reads may have changed. */
  @Override
  public boolean isCompare(Instruction setter) {
    if (setter.opcode() == negate) {
      return setter.operand(0) instanceof VirtualRegister result && result.useCount() == 0;
    }
    return setter.opcode() instanceof ArmOpcode
        && setter.defCount() == 0
        && setter.opcode().traits() == 0;
  }

  @Override
  public @Nullable Probe probeOf(Instruction setter) {
    if (setter.opcode() == negate && setter.operand(2).equals(ZERO)) {
      return new Probe(Question.BORROW, setter.operand(1));
    } else if (setter.opcode() == compare && setter.operand(1).equals(ZERO)) {
      return new Probe(Question.IS_ZERO, setter.operand(0));
    }
    return setter.opcode() == compare && setter.operand(1).equals(ONE)
        ? new Probe(Question.CARRY, setter.operand(0))
        : null;
  }

  @Override
  public int oneIf(Instruction at) {
    boolean isSet =
        at.opcode() == moveIf
            && at.operand(2).equals(ONE)
            && Conditions.of(at) != Conditions.ALWAYS
            && isZero(at.operand(1));
    return isSet ? Conditions.of(at) : NONE;
  }

  private boolean isZero(Operand operand) {
    Instruction definition = operand instanceof VirtualRegister value ? value.definition() : null;
    return definition != null && definition.opcode() == move && definition.operand(1).equals(ZERO);
  }

  @Override
  public boolean takesCarry(Instruction reader) {
    return reader.opcode().implicitUses().contains(Registers.CPSR)
        && Conditions.of(reader) == Conditions.ALWAYS;
  }

  @Override
  public int conditionIndex(Instruction reader) {
    return reader.opcode().implicitUses().contains(Registers.CPSR)
        ? NONE
        : Conditions.indexIn(reader);
  }
}
