package dev.miracle.selector.select;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives every generic register a bank, and copies a value where a use needs it in another. A value
 * that could live anywhere goes where its uses want it. Hints and copies pass wishes on unchanged.
 */
public final class BankSelector {
  private final BankPolicy policy;
  private final Builder builder;
  private final @Nullable RegisterBank[] wanted;
  private final boolean[] pinned;

  private BankSelector(MachineFunction function, BankPolicy policy) {
    this.policy = policy;
    builder = new Builder(function.blocks().get(0));
    wanted = new RegisterBank[function.registerCount()];
    pinned = new boolean[function.registerCount()];
  }

  public static void run(MachineFunction function, BankPolicy policy) {
    BankSelector selector = new BankSelector(function, policy);
    List<Block> order = ControlFlow.reversePostOrder(function);
    for (int i = order.size() - 1; i >= 0; i--) {
      for (Instruction at = order.get(i).last(); at != null; at = at.previous()) {
        selector.noteWishes(at);
      }
    }
    for (Block block : order) {
      for (Instruction instruction : block) {
        selector.assign(instruction);
      }
    }
    function.properties().add(MachineFunction.Property.REG_BANK_SELECTED);
  }

  /** Whether the instruction only passes a value on, which a copy does between any two banks. */
  private static boolean isTransparent(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return opcode == COPY
        || opcode == G_PHI
        || opcode == G_FREEZE
        || opcode == G_CONSTANT_FOLD_BARRIER
        || opcode.is(Trait.HINT);
  }

  private void noteWishes(Instruction instruction) {
    boolean isTransparent = isTransparent(instruction);
    boolean isSelected = !isTransparent && !instruction.is(Trait.GENERIC);
    for (int i = 0; i < instruction.operandCount(); i++) {
      VirtualRegister register = instruction.virtualAt(i);
      if (register == null) {
        continue;
      }
      if (isSelected || instruction.operand(i) instanceof SubRegister) {
        pinned[register.id()] |= register.registerClass() != null;
      } else if (i >= instruction.defCount()) {
        wish(
            register,
            isTransparent ? wishOf(instruction.operand(0)) : policy.bankOf(instruction, i));
      }
    }
  }

  private @Nullable RegisterBank wishOf(Operand result) {
    return result instanceof PhysicalRegister physical
        ? physical.bank()
        : wanted[((VirtualRegister) result).id()];
  }

  private void wish(VirtualRegister register, @Nullable RegisterBank bank) {
    RegisterBank earlier = wanted[register.id()];
    if (bank != null && earlier != bank) {
      wanted[register.id()] = earlier == null ? bank : policy.defaultBank();
    }
  }

  private void assign(Instruction instruction) {
    boolean isTransparent = isTransparent(instruction);
    if (!isTransparent && !instruction.is(Trait.GENERIC)) {
      return;
    }
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (!(instruction.operand(i) instanceof VirtualRegister register)) {
        continue;
      }
      RegisterBank needed = isTransparent ? null : policy.bankOf(instruction, i);
      if (i < instruction.defCount() && !pinned[register.id()] && register.type() != Type.NONE) {
        register.setBank(needed == null ? freeChoice(instruction, register) : needed);
      } else if (needed != null && register.bank() != needed) {
        repair(instruction, i, needed);
      }
    }
  }

  private RegisterBank freeChoice(Instruction definition, VirtualRegister result) {
    RegisterBank bank = policy.bankOf(result.type());
    if (bank == null && isTransparent(definition) && definition.opcode() != G_PHI) {
      VirtualRegister source = definition.virtualAt(1);
      bank = source == null ? ((PhysicalRegister) definition.operand(1)).bank() : source.bank();
    }
    bank = bank == null ? wanted[result.id()] : bank;
    return bank == null || bank == PhysicalRegister.NONE.bank() ? policy.defaultBank() : bank;
  }

  private void repair(Instruction instruction, int index, RegisterBank bank) {
    VirtualRegister original = instruction.register(index);
    VirtualRegister moved = builder.function().newRegister(original.type());
    moved.setBank(bank);
    instruction.setOperand(index, moved);
    if (index < instruction.defCount()) {
      builder.after(instruction).copy(original, moved);
    } else {
      builder.before(instruction).copy(moved, original);
    }
  }
}
