package dev.miracle.selector.mir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A snapshot of a function's edges: block order, predecessors and dominance. No recursion. */
public final class ControlFlow {
  private static final int UNREACHABLE = -1;

  private final List<Block> order;
  private final int[] position;
  private final List<List<Block>> predecessors = new ArrayList<>();
  private @Nullable DominatorTree dominators;

  /** Each array is indexed by position; a subtree takes {@code size} numbers from {@code entry}. */
  private static final class DominatorTree {
    final int[] entry;
    final int[] size;

    DominatorTree(int[] parent) {

      entry = new int[parent.length];
      size = new int[parent.length];
      Arrays.fill(size, 1);
      for (int node = parent.length - 1; node > 0; node--) {
        size[parent[node]] += size[node];
      }
      int[] used = new int[parent.length];
      for (int node = 1; node < parent.length; node++) {
        entry[node] = entry[parent[node]] + 1 + used[parent[node]];
        used[parent[node]] += size[node];
      }
    }
  }

  public ControlFlow(MachineFunction function) {
    order = reversePostOrder(function);
    position = new int[function.blockIdLimit()];
    Arrays.fill(position, UNREACHABLE);
    for (int i = 0; i < order.size(); i++) {
      position[order.get(i).id()] = i;
    }
    for (int i = 0; i < position.length; i++) {
      predecessors.add(new ArrayList<>(2));
    }
    for (Block block : function.blocks()) {
      for (Block successor : block.successors()) {
        predecessors.get(successor.id()).add(block);
      }
    }
  }

  /** The reachable blocks, each after all that dominate it. */
  public static List<Block> reversePostOrder(MachineFunction function) {
    List<Block> finished = new ArrayList<>(function.blocks().size());
    if (function.blocks().isEmpty()) {
      return finished;
    }
    boolean[] seen = new boolean[function.blockIdLimit()];
    int[] edgesTaken = new int[seen.length];
    List<Block> path = new ArrayList<>();
    path.add(function.blocks().get(0));
    seen[path.get(0).id()] = true;
    while (!path.isEmpty()) {
      Block top = path.get(path.size() - 1);
      if (edgesTaken[top.id()] == top.successors().size()) {
        finished.add(path.remove(path.size() - 1));
      } else {
        Block successor = top.successors().get(edgesTaken[top.id()]++);
        if (!seen[successor.id()]) {
          seen[successor.id()] = true;
          path.add(successor);
        }
      }
    }
    Collections.reverse(finished);
    return finished;
  }

  /** See {@link #reversePostOrder}. */
  public List<Block> order() {
    return order;
  }

  public boolean isReachable(Block block) {
    return position[block.id()] != UNREACHABLE;
  }

  /** Unreachable predecessors are included. */
  public List<Block> predecessors(Block block) {
    return predecessors.get(block.id());
  }

  /** Whether every path to {@code block} passes {@code dominator}, which may be the same block. */
  public boolean dominates(Block dominator, Block block) {
    if (!isReachable(block) || !isReachable(dominator)) {
      return !isReachable(block);
    }
    DominatorTree tree = dominators();
    int above = position[dominator.id()];
    int distance = tree.entry[position[block.id()]] - tree.entry[above];
    return distance >= 0 && distance < tree.size[above];
  }

  private DominatorTree dominators() {
    if (dominators == null) {
      int[] parent = new int[order.size()];
      Arrays.fill(parent, 1, parent.length, UNREACHABLE);
      boolean changed = true;
      while (changed) {
        changed = false;
        for (int node = 1; node < parent.length; node++) {
          int found = commonDominator(predecessors(order.get(node)), parent);
          changed |= found != parent[node];
          parent[node] = found;
        }
      }
      dominators = new DominatorTree(parent);
    }
    return dominators;
  }

  private int commonDominator(List<Block> blocks, int[] parent) {
    int common = UNREACHABLE;
    // Latest first, so that a chain of blocks with one shared exit is climbed only once.
    for (int i = blocks.size() - 1; i >= 0; i--) {
      int other = position[blocks.get(i).id()];
      if (other == UNREACHABLE || parent[other] == UNREACHABLE) {
        continue;
      }
      common = common == UNREACHABLE ? other : common;
      while (common != other) {
        if (common > other) {
          common = parent[common];
        } else {
          other = parent[other];
        }
      }
    }
    return common;
  }
}
