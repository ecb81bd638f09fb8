package dev.miracle.fuzz.minimize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Clears away what an edit has left without a purpose. */
final class Cleanup {
  private Cleanup() {}

  static void removeUnreachable(Draft draft) {
    MachineFunction function = draft.function;
    Set<Block> reachable = new HashSet<>(ControlFlow.reversePostOrder(function));
    for (Block block : function.blocks()) {
      if (!reachable.contains(block)) {
        block.forEach(Instruction::remove);
      }
    }
    function.blocks().retainAll(reachable);
    for (Instruction phi : Functions.instructions(function)) {
      if (Functions.isPhi(phi)) {
        prunePhi(draft, phi, reachable);
      }
    }
  }

  private static void prunePhi(Draft draft, Instruction phi, Set<Block> reachable) {
    for (int i = phi.explicitCount() - 1; i >= 2; i -= 2) {
      Block from = (Block) phi.operand(i);
      if (!reachable.contains(from) || !from.successors().contains(phi.block())) {
        phi.removeOperand(i);
        phi.removeOperand(i - 1);
      }
    }
    if (phi.explicitCount() == 3 && phi.operand(1) instanceof VirtualRegister only) {
      draft.replaceUses(phi.register(0), only);
      phi.remove();
    }
  }

  static void removeDeadCode(MachineFunction function) {
    function.blocks().forEach(Cleanup::removeDeadResults);
    DeadCode.sweep(function);
  }

  /** Only a block that ends the function shows by itself which physical registers are dead. */
  private static void removeDeadResults(Block block) {
    Instruction last = block.last();
    if (last == null || !last.is(Trait.RETURN)) {
      return;
    }
    Set<Integer> live = new HashSet<>();
    for (Instruction at = last; at != null; ) {
      Instruction previous = at.previous();
      if (Functions.writesResult(at) && !live.contains(((PhysicalRegister) at.operand(0)).unit())) {
        at.remove();
      } else {
        if (Functions.writesResult(at) && ((PhysicalRegister) at.operand(0)).offset() == 0) {
          live.remove(((PhysicalRegister) at.operand(0)).unit());
        }
        for (int i = at.defCount(); i < at.operandCount(); i++) {
          if (at.operand(i) instanceof PhysicalRegister read) {
            live.add(read.unit());
          }
        }
      }
      at = previous;
    }
  }

  /** A copy whose blocks, registers and stack objects count from zero, arguments first. */
  static MachineFunction renumbered(MachineFunction old) {
    MachineFunction copy = new MachineFunction(old.name(), old.machine());
    copy.properties().addAll(old.properties());
    Map<Operand, Operand> twins = new HashMap<>();
    old.blocks().forEach(block -> twins.put(block, copy.addBlock()));
    List<Instruction> instructions = argumentsFirst(old);
    for (Instruction instruction : instructions) {
      Functions.defs(instruction).forEach(def -> twin(def, copy, twins));
    }
    for (Block block : old.blocks()) {
      Block twin = (Block) twin(block, copy, twins);
      twin.liveIns().addAll(block.liveIns());
      block.successors().forEach(next -> twin.addSuccessor((Block) twin(next, copy, twins)));
    }
    for (Instruction instruction : instructions) {
      Block block = (Block) twin(instruction.block(), copy, twins);
      block.append(Functions.mapped(instruction, operand -> twin(operand, copy, twins)));
    }
    return copy;
  }

  private static List<Instruction> argumentsFirst(MachineFunction function) {
    List<Instruction> arguments = new ArrayList<>();
    List<Instruction> rest = new ArrayList<>();
    boolean untouched = true;
    for (Instruction at : Functions.instructions(function)) {
      untouched &=
          at.block() == function.blocks().get(0)
              && !Functions.isPhi(at)
              && Functions.defs(at).size() == at.defCount()
              && at.implicitDefs().isEmpty();
      (untouched && Functions.readsArgument(at) ? arguments : rest).add(at);
    }
    arguments.addAll(rest);
    return arguments;
  }

  private static Operand twin(Operand old, MachineFunction copy, Map<Operand, Operand> twins) {
    if (old instanceof SubRegister part) {
      return new SubRegister((VirtualRegister) twin(part.register(), copy, twins), part.index());
    }
    if (old instanceof StackObject object) {
      return twins.computeIfAbsent(
          old, unused -> copy.newStackObject(object.size(), object.alignment()));
    }
    if (old instanceof VirtualRegister register) {
      return twins.computeIfAbsent(old, unused -> newRegister(copy, register));
    }
    return twins.getOrDefault(old, old);
  }

  private static VirtualRegister newRegister(MachineFunction copy, VirtualRegister model) {
    VirtualRegister register = copy.newRegister(model.type());
    RegisterClass registerClass = model.registerClass();
    if (registerClass != null) {
      register.setRegisterClass(registerClass);
    } else if (model.bank() != null) {
      register.setBank(model.bank());
    } else if (copy.properties().contains(MachineFunction.Property.REG_BANK_SELECTED)) {
      register.setBank(copy.machine().argumentRegisters(Integer.SIZE).get(0).bank());
    }
    return register;
  }
}
