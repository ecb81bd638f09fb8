package dev.miracle.selector.arm.codegen;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.emit.BranchForms;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;

/** B and its conditional form, for the passes that shorten and relax branches. */
final class Branches implements BranchForms {
  private final Arm machine;

  Branches(Arm machine) {
    this.machine = machine;
  }

  @Override
  public Instruction jump(Block target) {
    return machine.instructions().get("B").with(target);
  }

  @Override
  public boolean isAlwaysTaken(Instruction branch) {
    return Conditions.of(branch) == Conditions.ALWAYS;
  }

  @Override
  public void invert(Instruction branch) {
    Conditions.set(branch, Conditions.opposite(Conditions.of(branch)));
  }

  /** The distance counts from PC, which is up to eight bytes ahead. */
  @Override
  public int reach(Instruction branch) {
    return (machine.isThumb() ? 1 << 20 : 1 << 25) - 8;
  }

  @Override
  public int size(Instruction instruction) {
    return ((ArmOpcode) instruction.opcode()).size();
  }
}
