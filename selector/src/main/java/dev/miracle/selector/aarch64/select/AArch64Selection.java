package dev.miracle.selector.aarch64.select;

import dev.miracle.selector.mir.GenericOpcode;
import static dev.miracle.selector.aarch64.isa.AArch64Opcode.INSvi64gpr;
import static dev.miracle.selector.aarch64.isa.AArch64Opcode.UMOVvi64;
import static dev.miracle.selector.aarch64.isa.Registers.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.select.SelectionHooks;

/** What AArch64 does before, ahead of and after its rules. */
public final class AArch64Selection implements SelectionHooks {
  @Override
  public void lower(Instruction instruction, Builder builder) {
    Opcode opcode = instruction.opcode();
    if (opcode == G_PTR_ADD || opcode == G_PTRMASK) {
      // Every access has had its chance to fold this, so it is plain arithmetic now.
      instruction.setOpcode(opcode == G_PTR_ADD ? G_ADD : G_AND);
    } else if (opcode == G_SHL || opcode == G_LSHR || opcode == G_ASHR || opcode == G_ROTR) {
      narrowAmount(instruction, builder);
    } else if (opcode == G_SELECT || opcode == G_BRCOND) {
      makeConditionACompare(instruction, opcode == G_SELECT ? 1 : 0, builder);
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

  /** Leaves the rules for selects and branches one shape of condition to know. */
  private static void makeConditionACompare(Instruction user, int index, Builder builder) {
    VirtualRegister condition = user.register(index);
    if (Definitions.of(condition, G_ICMP) == null) {
      VirtualRegister zero = general(builder.constant(condition.type(), 0));
      user.setOperand(index, general(builder.compare(Type.S32, IntPredicate.NE, condition, zero)));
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

  /** Joins and splits Q registers: patterns cannot name an opcode whose operand count varies. */
  @Override
  public boolean selectLate(Instruction instruction, Builder builder) {
    if (instruction.opcode() == G_MERGE_VALUES) {
      VirtualRegister low = copy(builder, FPR64, instruction.operand(1));
      VirtualRegister high = copy(builder, GPR64, instruction.operand(2));
      VirtualRegister half = builder.function().newRegister(FPR128);
      VirtualRegister whole = builder.function().newRegister(FPR128);
      builder.insert(SUBREG_TO_REG, 1, half, Immediate.of(0), low, DSUB);
      builder.insert(INSvi64gpr, 1, whole, half, Immediate.of(1), high);
      builder.copy(instruction.register(0), whole);
      return true;
    }
    if (instruction.opcode() == G_UNMERGE_VALUES) {
      VirtualRegister whole = copy(builder, FPR128, instruction.operand(2));
      for (int lane = 0; lane < 2; lane++) {
        VirtualRegister part = builder.function().newRegister(GPR64);
        builder.insert(UMOVvi64, 1, part, whole, Immediate.of(lane));
        builder.copy(instruction.register(lane), part);
      }
      return true;
    }
    return instruction.opcode() instanceof GenericOpcode && Addresses.select(instruction, builder);
  }

  private static VirtualRegister copy(Builder builder, RegisterClass into, Operand source) {
    VirtualRegister result = builder.function().newRegister(into);
    builder.copy(result, source);
    return result;
  }

  @Override
  public void finish(MachineFunction function) {
    FlagReuse.run(function);
  }
}
