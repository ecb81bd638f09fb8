package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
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

  private final FunctionWriter writer;
  private final Builder builder;
  private final ByteChoices choices;
  private final OperandGenerator operands;

  InlineBranchGenerator(FunctionWriter writer, OperandGenerator operands) {
    this.writer = writer;
    this.operands = operands;
    builder = writer.builder;
    choices = writer.choices;
  }

  VirtualRegister throughTable(Type type) {
    int entries = 2 << choices.below(3);
    VirtualRegister index = writer.withConstant(G_AND, operands.safe(writer.wordType), entries - 1);
    VirtualRegister value = operands.any(type);
    List<Block> targets = new ArrayList<>();
    JumpTableIndex table = writer.function.addJumpTable(targets);
    writer.append(G_BRJT, 0, writer.emit(G_JUMP_TABLE, writer.pointerType, table), table, index);
    Block head = builder.block();
    Block join = writer.function.newBlock();
    List<Operand> incoming = new ArrayList<>();
    while (targets.size() < entries) {
      if (targets.size() > 1 && choices.flip(JUMP_TABLE_ENTRY_REPEATED)) {
        targets.add(choices.oneOf(targets));
        continue;
      }
      // The join is a case too, once: a phi on an edge that leaves the table.
      Block target =
          !targets.contains(join) && choices.chance(JUMP_TABLE_ENTRY_IS_JOIN)
              ? join
              : writer.function.addBlock();
      head.addSuccessor(target);
      targets.add(target);
      incoming.addAll(
          target == join ? List.of(value, head) : List.of(arm(target, value, join), target));
    }
    writer.enter(join);
    return writer.emit(G_PHI, type, incoming.toArray(Operand[]::new));
  }

  private VirtualRegister arm(Block block, VirtualRegister value, Block join) {
    builder.atEnd(block);
    VirtualRegister result =
        writer.binary(choices.oneOf(CASES), value, operands.constant(value.type()));
    builder.branch(join);
    return result;
  }

  /** Gives the value that decides. An input that traps is dropped, so few may. */
  VirtualRegister pastTrap(GenericOpcode opcode, Type type) {
    VirtualRegister value = operands.arguments.any(type);
    VirtualRegister fatal =
        writer.emit(
            G_ICMP, Type.S1, IntPredicate.EQ, value, writer.constant(type, choices.bits() | 2));
    Block trap = writer.function.newBlock();
    Block next = writer.function.newBlock();
    builder.branchIf(fatal, trap);
    builder.branch(next);
    writer.enter(trap);
    if (opcode == G_UBSANTRAP) {
      writer.append(opcode, 0, Immediate.of(choices.below(128)));
    } else {
      writer.append(opcode, 0);
    }
    if (opcode == G_DEBUGTRAP) {
      builder.branch(next);
    }
    writer.enter(next);
    return value;
  }
}
