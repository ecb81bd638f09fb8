package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a body's blocks, with their successors and live-ins. */
final class BodyParser {
  private final Scope scope;
  private final InstructionParser instructions;
  private final Map<Block, Set<Block>> statedSuccessors = new HashMap<>();

  BodyParser(Scope scope) {
    this.scope = scope;
    this.instructions = new InstructionParser(scope);
  }

  void parse(List<Cursor> lines) {
    // Labels come first, since a branch may name a later block.
    List<Block> owners = new ArrayList<>(lines.size());
    List<Cursor> contents = new ArrayList<>(lines.size());
    Block current = null;
    for (Cursor line : lines) {
      if (line.sees("bb.")) {
        current = label(line);
      }
      if (!line.atEnd()) {
        if (current == null) {
          throw line.error("expected a basic block definition before instructions");
        }
        owners.add(current);
        contents.add(line);
      }
    }
    for (int i = 0; i < contents.size(); i++) {
      content(contents.get(i), owners.get(i));
    }
    List<Block> layout = scope.function().blocks();
    for (int i = 0; i < layout.size(); i++) {
      Set<Block> stated = statedSuccessors.get(layout.get(i));
      layout.get(i).successors().addAll(stated == null ? guessSuccessors(layout, i) : stated);
    }
  }

  /** LLVM's guess: the blocks that branches name, then the next one unless a barrier ends it. */
  static Set<Block> guessSuccessors(List<Block> layout, int index) {
    Set<Block> guess = new LinkedHashSet<>();
    Block block = layout.get(index);
    for (Instruction at : block) {
      for (int i = 0; i < at.explicitCount() && !at.isPhi(); i++) {
        if (at.operand(i) instanceof Block target) {
          guess.add(target);
        }
      }
    }
    Instruction last = block.last();
    if (index + 1 < layout.size() && (last == null || !last.is(Trait.BARRIER))) {
      guess.add(layout.get(index + 1));
    }
    return guess;
  }

  private Block label(Cursor line) {
    Block block = scope.defineBlock(line);
    if (line.accept("(")) {
      do {
        if (line.sees("landing-pad") || line.sees("ehfunclet-entry")) {
          scope.omit("exception handling");
        }
        line.skipOperand();
      } while (line.accept(","));
      line.expect(")");
    }
    line.expect(":");
    return block;
  }

  private void content(Cursor line, Block block) {
    if (line.acceptWord("successors")) {
      Set<Block> stated = statedSuccessors.computeIfAbsent(block, key -> new LinkedHashSet<>());
      list(line, () -> stated.add(successor(line)));
    } else if (line.acceptWord("liveins")) {
      list(line, () -> liveIn(line, block));
    } else {
      Instruction instruction = instructions.parse(line);
      if (instruction != null) {
        block.append(instruction);
      }
    }
  }

  private static void list(Cursor line, Runnable item) {
    line.expect(":");
    if (!line.atEnd()) {
      do {
        item.run();
      } while (line.accept(","));
    }
    line.expectEnd();
  }

  private Block successor(Cursor line) {
    Block successor = scope.block(line);
    if (line.accept("(")) {
      line.number("a probability", 0, 0xFFFF_FFFFL);
      line.expect(")");
    }
    return successor;
  }

  private void liveIn(Cursor line, Block block) {
    PhysicalRegister register = scope.physical(line);
    if (line.accept(":")) {
      line.word("a lane mask");
    }
    if (register.role() != PhysicalRegister.Role.ABSENT && !block.liveIns().contains(register)) {
      block.liveIns().add(register);
    }
  }
}
