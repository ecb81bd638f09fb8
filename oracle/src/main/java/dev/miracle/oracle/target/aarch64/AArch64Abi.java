package dev.miracle.oracle.target.aarch64;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import java.util.Objects;

/** AAPCS64. */
final class AArch64Abi implements Abi {
  @Override
  public boolean canPass(PhysicalRegister register) {
    return register.unit() != Registers.LR.unit() && register.unit() != Registers.SP.unit();
  }

  @Override
  public boolean canReturn(PhysicalRegister register) {
    int number = register.encoding();
    return register.bank().equals(Registers.GPR)
        ? number < 19
        : register.bank().equals(Registers.FPR) && (number < 8 || number > 15);
  }

  @Override
  public String preservedName(int slot) {
    if (ScalableRegisters.hasSlot(slot)) {
      return ScalableRegisters.slotName(slot);
    }
    int unit = slot / 2;
    int vector = unit - Registers.D.get(0).unit();
    return unit == Registers.SP.unit()
        ? "sp"
        : vector < 0 ? "x" + unit : (slot % 2 == 0 ? "d" : "the high half of q") + vector;
  }

  @Override
  public boolean passesInOneRegister(Type vector) {
    return true;
  }

  @Override
  public int stackAlignment() {
    return 16;
  }

  @Override
  public Instruction newCall(Operand callee) {
    return instruction(
        callee instanceof Symbol ? "BL" : "BLR", callee, new RegisterMask("csr_aarch64_aapcs"));
  }

  @Override
  public Instruction newCallStart() {
    return instruction("ADJCALLSTACKDOWN", Immediate.of(0), Immediate.of(0));
  }

  @Override
  public Instruction newCallEnd() {
    return instruction("ADJCALLSTACKUP", Immediate.of(0), Immediate.of(0));
  }

  private static Instruction instruction(String opcode, Operand... uses) {
    return Instruction.of(Objects.requireNonNull(AArch64.MACHINE.opcode(opcode)), 0, uses);
  }
}
