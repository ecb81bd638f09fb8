package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Edits that remove control flow. */
final class BlockEdits {
  /** How much longer than the function its unrolled run may be. */
  private static final int UNROLLING_FACTOR = 4;

  private BlockEdits() {}

  static List<Edit> of(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();
    if (base.function.blocks().size() == 1
        && base.function.blocks().get(0).successors().isEmpty()) {
      return edits;
    }
    if (!base.executed.isEmpty()
        && base.executed.size() <= UNROLLING_FACTOR * base.instructions.size()) {
      edits.add(unrolling(base));
    }
    for (Block block : base.function.blocks()) {
      Instruction branch = block.firstTerminator();
      if (block.successors().size() == 1) {
        edits.add(edited -> absorbSuccessor(edited, block.id()));
      }
      if (branch != null && branch.opcode() != GenericOpcode.G_BR) {
        for (Block target : block.successors()) {
          edits.add(edited -> edited.at(branch, at -> branchOnlyTo(at.block(), target.id())));
        }
      }
    }
    return edits;
  }

  static Edit unrolling(CurrentCase base) {
    return edited -> unroll(edited, base.executed);
  }

  /** Replaces the body by one block that does what the failing run did. */
  private static void unroll(EditedCase edited, List<Instruction> executed) {
    FunctionViews.instructions(edited.function).forEach(Instruction::remove);
    Block only = edited.entry();
    only.successors().clear();
    Map<Operand, Operand> current = new HashMap<>();
    // The phis of a block read their values at once, before any of them changes one.
    Map<Operand, Operand> arriving = new HashMap<>();
    Block previous = executed.get(0).block();
    for (Instruction original : executed) {
      if (original.isPhi()) {
        Operand value = FunctionViews.incoming(original, previous);
        arriving.put(original.operand(0), current.getOrDefault(value, value));
        continue;
      }
      current.putAll(arriving);
      arriving.clear();
      previous = original.block();
      if (!original.is(Trait.TERMINATOR) || original.is(Trait.RETURN)) {
        for (VirtualRegister def : FunctionViews.defs(original)) {
          current.put(def, FunctionViews.registerLike(def, edited.function));
        }
        only.append(
            FunctionViews.mapped(original, operand -> current.getOrDefault(operand, operand)));
      }
    }
  }

  private static void branchOnlyTo(Block block, int targetId) {
    Optional<Block> target =
        block.successors().stream().filter(next -> next.id() == targetId).findFirst();
    if (target.isPresent()) {
      removeTerminators(block);
      new Builder(block).branch(target.get());
    }
  }

  private static void removeTerminators(Block block) {
    for (Instruction at = block.firstTerminator(); at != null; at = block.firstTerminator()) {
      at.remove();
    }
    block.successors().clear();
  }

  private static void absorbSuccessor(EditedCase edited, int blockId) {
    DeadCodeCleanup.removeUnreachable(edited);
    List<Block> layout = edited.function.blocks();
    Block block = layout.stream().filter(each -> each.id() == blockId).findFirst().orElse(null);
    if (block == null || block.successors().size() != 1) {
      return;
    }
    Block next = block.successors().get(0);
    if (next == block || next == edited.entry()) {
      return;
    }
    if (new ControlFlow(edited.function).predecessors(next).size() > 1) {
      skipIfEmpty(edited, block, next);
      return;
    }
    endWithBarrier(layout, next);
    removeTerminators(block);
    for (Instruction moved : next) {
      moved.remove();
      block.append(moved);
    }
    block.successors().addAll(next.successors());
    layout.remove(next);
    redirect(edited, next, block);
  }

  /** Lets the one predecessor of a block that only jumps go straight to {@code next}. */
  private static void skipIfEmpty(EditedCase edited, Block block, Block next) {
    List<Block> from = new ControlFlow(edited.function).predecessors(block);
    if (block.first() != block.firstTerminator()
        || from.size() != 1
        || from.get(0).successors().contains(next)) {
      return;
    }
    Block predecessor = from.get(0);
    endWithBarrier(edited.function.blocks(), predecessor);
    for (Instruction at = predecessor.firstTerminator(); at != null; at = at.next()) {
      replace(at, block, next);
    }
    UnaryOperator<Block> skipping = successor -> successor == block ? next : successor;
    predecessor.successors().replaceAll(skipping);
    edited.function.jumpTables().forEach(table -> table.replaceAll(skipping));
    redirect(edited, block, predecessor);
  }

  /** Makes a fall-through explicit, so that the block's end may move. */
  private static void endWithBarrier(List<Block> layout, Block block) {
    Instruction last = block.last();
    int following = layout.indexOf(block) + 1;
    if ((last == null || !last.is(Trait.BARRIER))
        && following < layout.size()
        && block.successors().contains(layout.get(following))) {
      new Builder(block).branch(layout.get(following));
    }
  }

  private static void redirect(EditedCase edited, Block oldPredecessor, Block newPredecessor) {
    FunctionViews.instructions(edited.function).stream()
        .filter(Instruction::isPhi)
        .forEach(phi -> replace(phi, oldPredecessor, newPredecessor));
  }

  private static void replace(Instruction instruction, Block old, Block replacement) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) == old) {
        instruction.setOperand(i, replacement);
      }
    }
  }
}
