package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Control flow inside one expression: a jump through a table, or a trap that is seldom reached. */
final class InlineBranchGenerator {
  private static final GenericOpcode[] CASES = {G_ADD, G_XOR, G_SUB, G_MUL};

  private final FunctionDraft draft;
  private final Builder builder;
  private final ByteChoices choices;
  private final OperandGenerator operands;

  InlineBranchGenerator(FunctionDraft draft, OperandGenerator operands) {
    this.draft = draft;
    this.operands = operands;
    builder = draft.builder;
    choices = draft.choices;
  }

  VirtualRegister throughTable(Type type) {
    int entries = 2 << choices.below(3);
    VirtualRegister index = draft.withConstant(G_AND, operands.sound(draft.wordType), entries - 1);
    VirtualRegister value = operands.any(type);
    List<Block> targets = new ArrayList<>();
    JumpTableIndex table = draft.function.addJumpTable(targets);
    draft.append(G_BRJT, 0, draft.emit(G_JUMP_TABLE, draft.pointerType, table), table, index);
    Block head = builder.block();
    Block join = draft.function.newBlock();
    List<Operand> incoming = new ArrayList<>();
    while (targets.size() < entries) {
      if (targets.size() > 1 && choices.flip()) {
        targets.add(choices.oneOf(targets));
        continue;
      }
      // The join is a case too, once: a phi on an edge that leaves the table.
      Block target =
          !targets.contains(join) && choices.percent(20) ? join : draft.function.addBlock();
      head.addSuccessor(target);
      targets.add(target);
      incoming.addAll(
          target == join ? List.of(value, head) : List.of(arm(target, value, join), target));
    }
    draft.enter(join);
    return draft.emit(G_PHI, type, incoming.toArray(Operand[]::new));
  }

  private VirtualRegister arm(Block block, VirtualRegister value, Block join) {
    builder.atEnd(block);
    VirtualRegister result =
        draft.binary(choices.oneOf(CASES), value, operands.constant(value.type()));
    builder.branch(join);
    return result;
  }

  /** Gives the value that decides. An input that traps is dropped, so few may. */
  VirtualRegister pastTrap(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.arguments.any(type);
    VirtualRegister fatal =
        draft.emit(
            G_ICMP, Type.S1, IntPredicate.EQ, value, draft.constant(type, choices.bits() | 2));
    Block trap = draft.function.newBlock();
    Block next = draft.function.newBlock();
    builder.branchIf(fatal, trap);
    builder.branch(next);
    draft.enter(trap);
    if (opcode == G_UBSANTRAP) {
      draft.append(opcode, 0, Immediate.of(choices.below(128)));
    } else {
      draft.append(opcode, 0);
    }
    if (opcode == G_DEBUGTRAP) {
      builder.branch(next);
    }
    draft.enter(next);
    return value;
  }
}
