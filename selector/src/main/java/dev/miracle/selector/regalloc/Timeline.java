package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/**
 * A function laid out on a line. Instruction {@code i} reads at time {@code 2i} and writes at
 * {@code 2i + 1}. Blocks are numbered by their place in the layout.
 */
final class Timeline {
  private final Instruction[] code;
  private final int[] blockOfInstruction;
  private final int[] firstInstruction;
  private final int[][] predecessors;

  Timeline(MachineFunction function) {
    List<Block> blocks = function.blocks();
    code = new Instruction[function.instructionCount()];
    blockOfInstruction = new int[code.length];
    firstInstruction = new int[blocks.size() + 1];
    int count = 0;
    for (int block = 0; block < blocks.size(); block++) {
      for (Instruction at = blocks.get(block).first(); at != null; at = at.next()) {
        blockOfInstruction[count] = block;
        code[count++] = at;
      }
      firstInstruction[block + 1] = count;
    }
    predecessors = findPredecessors(function);
  }

  private static int[][] findPredecessors(MachineFunction function) {
    List<Block> blocks = function.blocks();
    int[] edges = new int[function.blockIdLimit()];
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        edges[successor.id()]++;
      }
    }
    int[][] byId = new int[edges.length][];
    int[][] byPlace = new int[blocks.size()][];
    for (int place = 0; place < byPlace.length; place++) {
      int id = blocks.get(place).id();
      byId[id] = new int[edges[id]];
      byPlace[place] = byId[id];
    }
    for (int place = 0; place < byPlace.length; place++) {
      for (Block successor : blocks.get(place).successors()) {
        byId[successor.id()][--edges[successor.id()]] = place;
      }
    }
    return byPlace;
  }

  static int readTime(int instruction) {
    return 2 * instruction;
  }

  static int writeTime(int instruction) {
    return 2 * instruction + 1;
  }

  static int instructionAt(int time) {
    return time / 2;
  }

  int size() {
    return code.length;
  }

  Instruction instruction(int index) {
    return code[index];
  }

  int blockCount() {
    return predecessors.length;
  }

  int blockAt(int time) {
    return blockOfInstruction[instructionAt(time)];
  }

  int start(int block) {
    return readTime(firstInstruction[block]);
  }

  int end(int block) {
    return start(block + 1);
  }

  int[] predecessors(int block) {
    return predecessors[block];
  }
}
