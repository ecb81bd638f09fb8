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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives every generic register a bank, and copies a value where a use needs it in another. Values
 * that could live in either bank are grouped through phis and selects, and each group goes where
 * most of the defs and uses around it are. Hints and copies have no say.
 */
public final class BankSelector {
  private final BankPolicy policy;
  private final Builder builder;
  private final BankVotes votes;

  /** Registers whose class an instruction that is already selected relies on. */
  private final boolean[] pinned;

  /** The latest copy of each register in another bank, which the rest of its block can use. */
  private final @Nullable Instruction[] repairs;

  private BankSelector(MachineFunction function, BankPolicy policy) {
    this.policy = policy;
    builder = new Builder(function.blocks().get(0));
    votes = new BankVotes(policy, function.registerCount());
    pinned = new boolean[function.registerCount()];
    repairs = new Instruction[function.registerCount()];
  }

  public static void run(MachineFunction function, BankPolicy policy) {
    BankSelector selector = new BankSelector(function, policy);
    List<Block> order = ControlFlow.reversePostOrder(function);
    visit(order, selector::notePins);
    visit(order, selector::noteDefs);
    visit(order, selector::noteUses);
    visit(order, selector::assign);
    function.properties().add(MachineFunction.Property.REG_BANK_SELECTED);
  }

  /** Passes over what {@code step} inserts. */
  private static void visit(List<Block> order, Consumer<Instruction> step) {
    for (Block block : order) {
      for (Instruction at = block.first(); at != null; ) {
        Instruction next = at.next();
        step.accept(at);
        at = next;
      }
    }
  }

  /** Whether the instruction only passes a value on, which a copy does between any two banks. */
  private static boolean isTransparent(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return opcode == COPY
        || instruction.isPhi()
        || opcode == G_FREEZE
        || opcode == G_CONSTANT_FOLD_BARRIER
        || opcode == G_BITCAST
        || instruction.is(Trait.HINT);
  }

  private static boolean isSelected(Instruction instruction) {
    return !isTransparent(instruction) && !instruction.is(Trait.GENERIC);
  }

  private static boolean isSelectArm(Instruction instruction, int index) {
    return instruction.opcode() == G_SELECT && index > 1;
  }

  private @Nullable RegisterBank needed(Instruction instruction, int index) {
    return isSelected(instruction) || isTransparent(instruction)
        ? null
        : policy.bankOf(instruction, index);
  }

  private @Nullable RegisterBank preferred(Instruction instruction, int index) {
    RegisterBank bank = needed(instruction, index);
    return bank == null && policy.favorsFloatBank(instruction) ? policy.floatBank() : bank;
  }

  private void notePins(Instruction instruction) {
    boolean isSelected = isSelected(instruction);
    for (int i = 0; i < instruction.operandCount(); i++) {
      VirtualRegister register = instruction.virtualAt(i);
      if (register != null && register.registerClass() != null) {
        pinned[register.id()] |=
            isSelected
                || instruction.opcode() == PHI
                || register.type() == Type.NONE
                || instruction.operand(i) instanceof SubRegister;
      }
    }
  }

  private void noteDefs(Instruction instruction) {
    for (int i = 0; i < instruction.defCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister result) {
        boolean isStated = pinned[result.id()] || isSelected(instruction);
        RegisterBank bank = isStated ? result.bank() : needed(instruction, i);
        votes.fix(result, bank == null ? policy.bankOf(result.type()) : bank);
        if (!isTransparent(instruction)) {
          votes.vote(result, preferred(instruction, i));
        } else if (!votes.isFixed(result) && !instruction.isPhi()) {
          inherit(result, instruction);
        }
      }
    }
  }

  private void inherit(VirtualRegister result, Instruction copy) {
    VirtualRegister source = copy.virtualAt(1);
    if (source != null) {
      votes.follow(result, source);
    } else if (copy.operand(1) != PhysicalRegister.NONE) {
      votes.fix(result, ((PhysicalRegister) copy.operand(1)).bank());
    }
  }

  private void noteUses(Instruction instruction) {
    boolean isTransparent = isTransparent(instruction);
    for (int i = instruction.defCount(); i < instruction.explicitCount(); i++) {
      if (!(instruction.operand(i) instanceof VirtualRegister used)) {
        continue;
      }
      Operand result = instruction.operand(0);
      if (!isTransparent && !isSelectArm(instruction, i)) {
        votes.vote(used, preferred(instruction, i));
      } else if (result instanceof VirtualRegister virtual) {
        votes.attract(virtual, used);
      } else if (result instanceof PhysicalRegister physical) {
        votes.vote(used, physical.bank());
      }
    }
  }

  private void assign(Instruction instruction) {
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (!(instruction.operand(i) instanceof VirtualRegister register)) {
        continue;
      }
      boolean isDef = i < instruction.defCount();
      if (isDef && !pinned[register.id()]) {
        register.setBank(votes.winner(register));
        continue;
      }
      RegisterBank needed =
          isSelectArm(instruction, i) ? instruction.register(0).bank() : needed(instruction, i);
      if (needed != null && register.bank() != needed) {
        instruction.setOperand(
            i, isDef ? copiedAfter(instruction, i, needed) : copiedBefore(instruction, i, needed));
      }
    }
  }

  private VirtualRegister copiedAfter(Instruction definition, int index, RegisterBank bank) {
    VirtualRegister original = definition.register(index);
    VirtualRegister moved = twin(original, bank);
    builder.after(definition).copy(original, moved);
    return moved;
  }

  private VirtualRegister copiedBefore(Instruction user, int index, RegisterBank bank) {
    VirtualRegister original = user.register(index);
    Instruction copy = repairs[original.id()];
    if (copy == null || copy.block() != user.block() || copy.register(0).bank() != bank) {
      copy = builder.before(user).copy(twin(original, bank), original);
      repairs[original.id()] = copy;
    }
    return copy.register(0);
  }

  private VirtualRegister twin(VirtualRegister original, RegisterBank bank) {
    VirtualRegister twin = builder.function().newRegister(original.type());
    twin.setBank(bank);
    return twin;
  }
}
