package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.Registers;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import java.util.Objects;

/** AAPCS, with floats in floating-point registers. */
final class ArmAbi implements Abi {
  /** With no register for the flags, the condition of an instruction that always runs. */
  private static final Immediate ALWAYS = Immediate.of(14);

  private final Arm machine;

  ArmAbi(Arm machine) {
    this.machine = machine;
  }

  @Override
  public boolean canPass(PhysicalRegister register) {
    return register.unit() < Registers.SP.unit()
        || register == Registers.CPSR
        || isFloatOrPredicate(register);
  }

  @Override
  public boolean canReturn(PhysicalRegister register) {
    int vector = vectorNumber(register.unit());
    return register.unit() < 4
        || register == Registers.IP
        || (isFloatOrPredicate(register) && (vector < 4 || vector > 7));
  }

  private boolean isFloatOrPredicate(PhysicalRegister register) {
    return register.bank().equals(Registers.FPRB)
        ? !machine.hasMve() || vectorNumber(register.unit()) < 8
        : machine.hasMve() && register == Registers.VPR;
  }

  private static int vectorNumber(int unit) {
    return unit - Registers.Q.get(0).unit();
  }

  @Override
  public String preservedName(int slot) {
    int unit = slot / 2;
    if (unit == Registers.FPSCR.unit()) {
      return "fpscr's modes";
    } else if (unit == Registers.ITSTATE.unit()) {
      return "open VPT blocks";
    }
    return unit < Registers.R.size()
        ? Registers.R.get(unit).name()
        : "d" + (2 * vectorNumber(unit) + slot % 2);
  }

  /** Without NEON integer lanes go into R0 to R3, and MVE widens a short vector to a Q register. */
  @Override
  public boolean passesInOneRegister(Type vector) {
    return machine.hasMve() && vector.bits() > Long.SIZE;
  }

  @Override
  public int stackAlignment() {
    return 8;
  }

  @Override
  public Instruction newCall(Operand callee) {
    boolean isDirect = callee instanceof Symbol;
    RegisterMask preserved = new RegisterMask("csr_aapcs");
    return machine.isThumb()
        ? instruction(isDirect ? "tBL" : "tBLXr", ALWAYS, PhysicalRegister.NONE, callee, preserved)
        : instruction(isDirect ? "BL" : "BLX", callee, preserved);
  }

  @Override
  public Instruction newCallStart() {
    return stackAdjustment("ADJCALLSTACKDOWN");
  }

  @Override
  public Instruction newCallEnd() {
    return stackAdjustment("ADJCALLSTACKUP");
  }

  private Instruction stackAdjustment(String opcode) {
    return instruction(opcode, Immediate.of(0), Immediate.of(0), ALWAYS, PhysicalRegister.NONE);
  }

  private Instruction instruction(String opcode, Operand... uses) {
    return Instruction.of(Objects.requireNonNull(machine.opcode(opcode)), 0, uses);
  }
}
