package dev.miracle.oracle.program;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which result registers hold a value that the function wrote, on every path to a block's end. */
final class ResultWrites {
  /** The {@code instruction} is null where paths differ in it. */
  record Write(PhysicalRegister register, @Nullable Instruction instruction) {}

  private static final Comparator<Write> REGISTER_ORDER =
      Comparator.comparingInt((Write write) -> write.register().unit())
          .thenComparingInt(write -> write.register().offset());

  private final ControlFlow flow;
  private final Map<Block, List<Write>> atEnd = new HashMap<>();

  ResultWrites(MachineFunction function) {
    flow = new ControlFlow(function);
    Set<Block> stale = new LinkedHashSet<>(flow.order());
    while (!stale.isEmpty()) {
      Block block = stale.iterator().next();
      stale.remove(block);
      List<Write> writes = after(block, block == flow.order().get(0) ? List.of() : before(block));
      if (!writes.equals(atEnd.put(block, writes))) {
        stale.addAll(block.successors());
      }
    }
  }

  List<Write> atEndOf(Block block) {
    List<Write> writes = atEnd.get(block);
    return writes == null ? after(block, List.of()) : writes;
  }

  /** Lists {@code register} as live into the blocks between its writes and {@code exit}. */
  void keepLive(PhysicalRegister register, Block exit) {
    Deque<Block> pending = new ArrayDeque<>(List.of(exit));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (flow.isReachable(block)
          && !block.liveIns().contains(register)
          && after(block, List.of()).stream().noneMatch(write -> write.register() == register)) {
        block.liveIns().add(register);
        pending.addAll(flow.predecessors(block));
      }
    }
  }

  /** What the predecessors that have been visited agree on. */
  private List<Write> before(Block block) {
    return flow.predecessors(block).stream()
        .filter(atEnd::containsKey)
        .map(this::atEndOf)
        .reduce(ResultWrites::common)
        .orElseThrow();
  }

  private static List<Write> common(List<Write> left, List<Write> right) {
    return left.stream()
        .filter(one -> right.stream().anyMatch(other -> other.register() == one.register()))
        .map(one -> right.contains(one) ? one : new Write(one.register(), null))
        .toList();
  }

  private static List<Write> after(Block block, List<Write> before) {
    List<Write> writes = new ArrayList<>(before);
    for (Instruction instruction : block) {
      if (instruction.is(Trait.CALL)) {
        // What was written so far were its arguments.
        writes.clear();
      }
      for (int i = 0; i < instruction.defCount(); i++) {
        if (instruction.operand(i) instanceof PhysicalRegister register
            && block.function().machine().isResultRegister(register)) {
          writes.removeIf(earlier -> register.overlaps(earlier.register()));
          writes.add(new Write(register, instruction));
        }
      }
    }
    writes.sort(REGISTER_ORDER);
    return writes;
  }
}
