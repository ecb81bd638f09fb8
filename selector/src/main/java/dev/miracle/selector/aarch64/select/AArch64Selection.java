package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.Registers.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.aarch64.simd.SimdSelection;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.select.FlagForms;
import dev.miracle.selector.select.FlagReuse;
import dev.miracle.selector.select.SelectionHooks;
import dev.miracle.selector.select.Shapes;

/** What AArch64 does before, ahead of and after its rules. */
public final class AArch64Selection implements SelectionHooks {
  private final FlagForms flags = new AArch64Flags();

  @Override
  public void lower(Instruction instruction, Builder builder) {
    Opcode opcode = instruction.opcode();
    if (opcode == G_SHL || opcode == G_LSHR || opcode == G_ASHR || opcode == G_ROTR) {
      narrowAmount(instruction, builder);
    } else {
      Shapes.simplify(instruction, builder, GPR);
    }
  }

  /** The register forms take the amount in a register as wide as the value. */
  private static void narrowAmount(Instruction shift, Builder builder) {
    VirtualRegister amount = shift.register(2);
    IntConstant constant = Definitions.constant(amount);
    boolean isImmediate =
        constant != null && (shift.opcode() == G_ROTR || constant.unsigned() >>> 5 == 0);
    if (shift.type(0).bits() == 32 && amount.bits() == 64 && !isImmediate) {
      shift.setOperand(2, general(builder.build(COPY, Type.S32, new SubRegister(amount, SUB_32))));
    }
  }

  private static VirtualRegister general(VirtualRegister register) {
    register.setBank(GPR);
    return register;
  }

  /** A zero that no operand could absorb is a copy of the zero register. */
  @Override
  public boolean selectEarly(Instruction instruction, Builder builder) {
    if (instruction.opcode() != G_CONSTANT
        || ((IntConstant) instruction.operand(1)).signed() != 0) {
      return false;
    }
    VirtualRegister result = instruction.register(0);
    builder.copy(result, result.bits() == 32 ? WZR : XZR);
    return true;
  }

  @Override
  public boolean selectLate(Instruction instruction, Builder builder) {
    return Addresses.select(instruction, builder) || SimdSelection.select(instruction, builder);
  }

  @Override
  public void finish(MachineFunction function) {
    FlagReuse.run(function, flags);
  }
}
