package dev.miracle.selector.combine;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each generic branch that follows another branch a block of its own, because selecting it
 * may take instructions that cannot stand among terminators.
 */
public final class BranchChains {
  private BranchChains() {}

  public static void split(MachineFunction function) {
    List<Block> layout = new ArrayList<>(function.blocks().size());
    for (int i = 0; i < function.blocks().size(); i++) {
      List<Block> pieces = cut(function.blocks().get(i));
      if (pieces.size() > 1) {
        connect(pieces, i + 1 < function.blocks().size() ? function.blocks().get(i + 1) : null);
      }
      layout.addAll(pieces);
    }
    function.blocks().clear();
    function.blocks().addAll(layout);
  }

  private static List<Block> cut(Block block) {
    Instruction first = block.firstTerminator();
    if (first == null || first.next() == null) {
      return List.of(block);
    }
    List<Block> pieces = new ArrayList<>(List.of(block));
    Block piece = block;
    for (Instruction at = first.next(), next; at != null; at = next) {
      next = at.next();
      if (at.opcode() == GenericOpcode.G_BRCOND || at.opcode() == GenericOpcode.G_BRJT) {
        piece = block.function().newBlock();
        pieces.add(piece);
      }
      if (piece != block) {
        at.remove();
        piece.append(at);
      }
    }
    return pieces;
  }

  private static void connect(List<Block> pieces, @Nullable Block following) {
    Block whole = pieces.get(0);
    Block last = pieces.get(pieces.size() - 1);
    Map<Block, List<Block>> sources = new LinkedHashMap<>();
    whole.successors().forEach(successor -> sources.put(successor, new ArrayList<>()));
    whole.successors().clear();
    for (int i = 0; i < pieces.size(); i++) {
      Block piece = pieces.get(i);
      for (Instruction at = piece.firstTerminator(); at != null; at = at.next()) {
        if (at.explicitCount() > 0 && at.operand(at.explicitCount() - 1) instanceof Block target) {
          sources.computeIfAbsent(target, unused -> new ArrayList<>()).add(piece);
        }
      }
      if (piece != last) {
        piece.addSuccessor(pieces.get(i + 1));
      }
    }
    Instruction end = Objects.requireNonNull(last.last());
    sources.forEach(
        (successor, from) -> {
          boolean fallsIn = successor == following && !end.is(Trait.BARRIER);
          if (from.isEmpty() || fallsIn || end.opcode() == GenericOpcode.G_BRJT) {
            from.add(last);
          }
          from.forEach(piece -> piece.addSuccessor(successor));
          renameEdge(successor, whole, from.stream().distinct().toList());
        });
  }

  private static void renameEdge(Block successor, Block old, List<Block> sources) {
    for (Instruction phi = successor.first(); phi != null && phi.isPhi(); phi = phi.next()) {
      int index = 2;
      while (phi.operand(index) != old) {
        index += 2;
      }
      Operand value = phi.operand(index - 1);
      phi.setOperand(index, sources.get(0));
      for (Block source : sources.subList(1, sources.size())) {
        phi.addOperand(value);
        phi.addOperand(source);
      }
    }
  }
}
