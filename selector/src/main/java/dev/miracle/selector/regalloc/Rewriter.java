package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;

/** Puts an assignment into the code: physical operands, spills and reloads, and no idle copies. */
final class Rewriter {
  private final Webs webs;
  private final Assignment assignment;
  private final StackObject[] slots;
  private final RegisterFile file;

  Rewriter(Webs webs, Assignment assignment, StackObject[] slots, RegisterFile file) {
    this.webs = webs;
    this.assignment = assignment;
    this.slots = slots;
    this.file = file;
  }

  void rewrite(Timeline timeline) {
    for (int i = 0; i < timeline.size(); i++) {
      Instruction instruction = timeline.instruction(i);
      if (instruction.opcode() == GenericOpcode.IMPLICIT_DEF) {
        // Whatever the register or slot holds stays there for the web's whole life.
        instruction.remove();
      } else if (Operands.isPlainCopy(instruction)) {
        rewriteCopy(i, instruction);
      } else {
        rewriteOperands(i, instruction);
      }
    }
  }

  private void rewriteCopy(int index, Instruction copy) {
    int result = webs.at(copy, 0);
    int source = webs.at(copy, 1);
    if (result != Webs.NONE && result == source) {
      copy.remove();
      return;
    }
    PhysicalRegister to = registerAt(index, copy, 0);
    PhysicalRegister from = registerAt(index, copy, 1);
    boolean alike =
        to.bank() == from.bank()
            && to.role() == from.role()
            && (to.bits() == from.bits() || !file.hasNeighbours());
    if (!alike || (isSpilled(result) && isSpilled(source))) {
      rewriteOperands(index, copy);
    } else if (isSpilled(result)) {
      replace(copy, file.spill(file.view(from, 0, to.bits()), slots[result]));
    } else if (isSpilled(source)) {
      replace(copy, file.reload(file.view(to, 0, from.bits()), slots[source]));
    } else if (to.unit() == from.unit() && to.offset() == from.offset()) {
      copy.remove();
    } else {
      rewriteOperands(index, copy);
    }
  }

  private static void replace(Instruction old, Instruction replacement) {
    old.block().insert(replacement, old);
    old.remove();
  }

  private void rewriteOperands(int index, Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      int web = webs.at(instruction, i);
      if (web == Webs.NONE) {
        continue;
      }
      PhysicalRegister register = assignment.register(index, i);
      if (isSpilled(web) && i < instruction.defCount()) {
        instruction.block().insert(file.spill(register, slots[web]), instruction.next());
      } else if (isSpilled(web) && !isReadLater(instruction, i, web)) {
        instruction.block().insert(file.reload(register, slots[web]), instruction);
      }
      Operand operand = instruction.operand(i);
      instruction.setOperand(
          i, file.view(register, Operands.offset(operand), Operands.bits(operand)));
    }
  }

  private boolean isReadLater(Instruction instruction, int use, int web) {
    for (int i = use + 1; i < instruction.operandCount(); i++) {
      if (webs.at(instruction, i) == web) {
        return true;
      }
    }
    return false;
  }

  private boolean isSpilled(int web) {
    return web != Webs.NONE && assignment.isSpilled(web);
  }

  private PhysicalRegister registerAt(int index, Instruction instruction, int operand) {
    return instruction.operand(operand) instanceof PhysicalRegister register
        ? register
        : assignment.register(index, operand);
  }
}
