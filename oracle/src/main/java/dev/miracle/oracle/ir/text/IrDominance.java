package dev.miracle.oracle.ir.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which blocks dominate which, by the semi-NCA algorithm. Blocks are numbered from the entry, 0.
 */
final class IrDominance {
  private static final int NONE = -1;

  /** Each block's place in a search from the entry. The other arrays go by these places. */
  private final int[] place;

  private final int[] parent;
  private final int[] semi;
  private final int[] ancestor;
  private final int[] lowest;

  /** A subtree of the dominator tree takes the numbers from {@code first}, {@code size} of them. */
  private final int[] first;

  private final int[] size;

  IrDominance(List<List<Integer>> successors, List<List<Integer>> predecessors) {
    int count = successors.size();
    place = new int[count];
    parent = new int[count];
    Arrays.fill(place, NONE);
    List<Integer> order = search(successors);
    semi = IntStream.range(0, order.size()).toArray();
    lowest = semi.clone();
    ancestor = parent.clone();
    for (int at = order.size() - 1; at > 0; at--) {
      for (int predecessor : predecessors.get(order.get(at))) {
        if (isReachable(predecessor)) {
          semi[at] = Math.min(semi[at], lowestAbove(place[predecessor], at));
        }
      }
      lowest[at] = semi[at];
    }
    int[] dominator = parent;
    for (int at = 1; at < order.size(); at++) {
      while (dominator[at] > semi[at]) {
        dominator[at] = dominator[dominator[at]];
      }
    }
    first = new int[count];
    size = new int[count];
    number(dominator, order.size());
  }

  boolean isReachable(int block) {
    return place[block] != NONE;
  }

  /** As in LLVM, everything dominates a block that cannot be reached. */
  boolean dominates(int block, int other) {
    if (!isReachable(other) || !isReachable(block)) {
      return !isReachable(other);
    }
    int distance = first[place[other]] - first[place[block]];
    return distance >= 0 && distance < size[place[block]];
  }

  private List<Integer> search(List<List<Integer>> successors) {
    List<Integer> order = new ArrayList<>();
    Deque<int[]> edges = new ArrayDeque<>();
    edges.push(new int[] {0, 0});
    while (!edges.isEmpty()) {
      int[] edge = edges.pop();
      int block = edge[1];
      if (place[block] == NONE) {
        place[block] = order.size();
        parent[order.size()] = edge[0];
        order.add(block);
        successors.get(block).forEach(next -> edges.push(new int[] {place[block], next}));
      }
    }
    return order;
  }

  /**
   * The least semidominator on the way up from {@code start}, among the places after {@code limit}.
   */
  private int lowestAbove(int start, int limit) {
    if (start <= limit) {
      return start;
    }
    Deque<Integer> path = new ArrayDeque<>();
    for (int at = start; ancestor[at] > limit; at = ancestor[at]) {
      path.push(at);
    }
    for (int at : path) {
      lowest[at] = Math.min(lowest[at], lowest[ancestor[at]]);
      ancestor[at] = ancestor[ancestor[at]];
    }
    return lowest[start];
  }

  private void number(int[] dominator, int count) {
    Arrays.fill(size, 1);
    for (int at = count - 1; at > 0; at--) {
      size[dominator[at]] += size[at];
    }
    int[] taken = new int[count];
    for (int at = 1; at < count; at++) {
      first[at] = first[dominator[at]] + 1 + taken[dominator[at]];
      taken[dominator[at]] += size[at];
    }
  }
}
