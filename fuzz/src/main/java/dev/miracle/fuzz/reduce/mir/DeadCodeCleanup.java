package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.DeadCode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Clears away what an edit has left without a purpose. */
final class DeadCodeCleanup {
  private DeadCodeCleanup() {}

  static void removeUnreachable(EditedCase edited) {
    MachineFunction function = edited.function;
    Set<Block> reachable = new HashSet<>(ControlFlow.reversePostOrder(function));
    for (Block block : function.blocks()) {
      if (!reachable.contains(block)) {
        block.forEach(Instruction::remove);
      }
    }
    function.blocks().retainAll(reachable);
    for (Instruction phi : FunctionViews.instructions(function)) {
      if (phi.isPhi()) {
        prunePhi(edited, phi, reachable);
      }
    }
  }

  private static void prunePhi(EditedCase edited, Instruction phi, Set<Block> reachable) {
    for (int i = phi.explicitCount() - 1; i >= 2; i -= 2) {
      Block from = (Block) phi.operand(i);
      if (!reachable.contains(from) || !from.successors().contains(phi.block())) {
        phi.removeOperand(i);
        phi.removeOperand(i - 1);
      }
    }
    if (phi.explicitCount() == 3 && phi.operand(1) instanceof VirtualRegister only) {
      edited.replaceUses(phi.register(0), only);
      phi.remove();
    }
  }

  static void removeDeadCode(MachineFunction function) {
    function.blocks().forEach(DeadCodeCleanup::removeDeadResults);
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
      if (FunctionViews.writesRegister(at)
          && !live.contains(((PhysicalRegister) at.operand(0)).unit())) {
        at.remove();
      } else {
        if (FunctionViews.writesRegister(at) && ((PhysicalRegister) at.operand(0)).offset() == 0) {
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

  /** A copy that has only what it uses, all counted from zero, with the arguments first. */
  static MachineFunction renumbered(MachineFunction old) {
    MachineFunction copy = new MachineFunction(old.name(), old.machine());
    copy.properties().addAll(old.properties());
    copy.setModule(old.module());
    for (StackObject object : old.stackObjects()) {
      // No operand names such an object.
      if (object.kind() == StackObject.Kind.VARIABLE_SIZED) {
        copy.newStackObject(0, object.alignment(), object.kind(), 0);
      }
    }
    Map<Operand, Operand> copies = new HashMap<>();
    old.blocks().forEach(block -> copies.put(block, copy.addBlock()));
    List<Instruction> instructions = argumentsFirst(old);
    for (Instruction instruction : instructions) {
      FunctionViews.defs(instruction).forEach(def -> copyOf(def, old, copy, copies));
    }
    for (Block block : old.blocks()) {
      Block copied = (Block) copyOf(block, old, copy, copies);
      copied.liveIns().addAll(block.liveIns());
      block
          .successors()
          .forEach(next -> copied.addSuccessor((Block) copyOf(next, old, copy, copies)));
    }
    for (Instruction instruction : instructions) {
      Block block = (Block) copyOf(instruction.block(), old, copy, copies);
      block.append(
          FunctionViews.mapped(instruction, operand -> copyOf(operand, old, copy, copies)));
    }
    return copy;
  }

  private static List<Instruction> argumentsFirst(MachineFunction function) {
    Set<Instruction> ordered = new LinkedHashSet<>();
    ArgumentAndResultCopies.arguments(function).stream()
        .sorted(Comparator.comparingInt(copy -> ((PhysicalRegister) copy.operand(1)).unit()))
        .forEach(ordered::add);
    ordered.addAll(FunctionViews.instructions(function));
    return List.copyOf(ordered);
  }

  private static Operand copyOf(
      Operand operand, MachineFunction old, MachineFunction copy, Map<Operand, Operand> copies) {
    Operand copied = copies.get(operand);
    if (copied != null) {
      return copied;
    } else if (operand instanceof VirtualRegister register) {
      copied = FunctionViews.registerLike(register, copy);
    } else if (operand instanceof SubRegister part) {
      copied =
          new SubRegister(
              (VirtualRegister) copyOf(part.register(), old, copy, copies), part.index());
    } else if (operand instanceof StackObject object) {
      copied =
          copy.newStackObject(object.size(), object.alignment(), object.kind(), object.offset());
    } else if (operand instanceof ConstantPoolIndex entry) {
      int id = copy.addConstant(old.constantPool().get(entry.id())).id();
      copied = new ConstantPoolIndex(id, entry.offset(), entry.targetFlags());
    } else if (operand instanceof JumpTableIndex table) {
      List<Block> targets = new ArrayList<>(old.jumpTables().get(table.id()));
      targets.replaceAll(target -> (Block) copies.get(target));
      targets.removeIf(Objects::isNull);
      copied = new JumpTableIndex(copy.addJumpTable(targets).id(), table.targetFlags());
    } else {
      return operand;
    }
    copies.put(operand, copied);
    return copied;
  }
}
