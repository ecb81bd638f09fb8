package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.Condition;
import dev.miracle.selector.emit.BranchForms;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import java.util.EnumMap;
import java.util.Map;

/** B, B.cond, CBZ and TBZ, for the passes that shorten and relax branches. */
final class Branches implements BranchForms {
  private final Map<AArch64Opcode, AArch64Opcode> opposites = new EnumMap<>(AArch64Opcode.class);

  Branches() {
    Map.of(CBZW, CBNZW, CBZX, CBNZX, TBZW, TBNZW, TBZX, TBNZX)
        .forEach(
            (zero, nonZero) -> {
              opposites.put(zero, nonZero);
              opposites.put(nonZero, zero);
            });
  }

  @Override
  public Instruction jump(Block target) {
    return Instruction.of(B, 0, target);
  }

  @Override
  public boolean isAlwaysTaken(Instruction branch) {
    return branch.opcode() == B
        || (branch.opcode() == Bcc && Condition.of(branch.immediate(0)).holdsAlways());
  }

  @Override
  public void invert(Instruction branch) {
    AArch64Opcode opposite = opposites.get((AArch64Opcode) branch.opcode());
    if (opposite == null) {
      branch.setOperand(0, Immediate.of(Condition.of(branch.immediate(0)).inverted().code()));
    } else {
      branch.setOpcode(opposite);
    }
  }

  @Override
  public int reach(Instruction branch) {
    Opcode opcode = branch.opcode();
    boolean testsBit = opcode == TBZW || opcode == TBZX || opcode == TBNZW || opcode == TBNZX;
    return testsBit ? 1 << 15 : 1 << 20;
  }

  @Override
  public int size(Instruction instruction) {
    return Integer.BYTES;
  }
}
