package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Puts a function's blocks and phis in order after its branches have changed. */
final class IrFlow {
  private IrFlow() {}

  static Map<String, IrBlock> blocksByName(IrFunction function) {
    Map<String, IrBlock> byName = new HashMap<>();
    function.blocks().forEach(block -> byName.put(block.name(), block));
    return byName;
  }

  /** One for each edge, in the order of the layout. */
  static Map<String, List<String>> predecessors(List<IrBlock> blocks) {
    Map<String, List<String>> predecessors = new HashMap<>();
    for (IrBlock block : blocks) {
      for (String label : block.terminator().labels()) {
        predecessors.computeIfAbsent(label, unused -> new ArrayList<>()).add(block.name());
      }
    }
    return predecessors;
  }

  /** Without the blocks that nothing leads to, and with a value for each edge in each phi. */
  static IrFunction reachable(IrFunction function) {
    Map<String, IrBlock> unreached = blocksByName(function);
    Deque<IrBlock> open = new ArrayDeque<>(List.of(function.blocks().get(0)));
    unreached.remove(open.element().name());
    while (!open.isEmpty()) {
      for (String label : open.remove().terminator().labels()) {
        Optional.ofNullable(unreached.remove(label)).ifPresent(open::add);
      }
    }
    List<IrBlock> kept =
        function.blocks().stream().filter(block -> !unreached.containsKey(block.name())).toList();
    Map<String, List<String>> predecessors = predecessors(kept);
    return IrBodies.mapBlocks(
        function.withBlocks(kept),
        block ->
            block.instructions().stream()
                .map(
                    at ->
                        at.opcode() == IrOpcode.PHI
                            ? withEdges(at, predecessors.getOrDefault(block.name(), List.of()))
                            : at)
                .toList());
  }

  private static IrInstruction withEdges(IrInstruction phi, List<String> edges) {
    Map<String, IrValue> values = incoming(phi);
    return phi.withLabels(edges)
        .withOperands(
            edges.stream()
                .map(edge -> values.getOrDefault(edge, IrLiterals.zero(phi.type())))
                .toList());
  }

  static Map<String, IrValue> incoming(IrInstruction phi) {
    Map<String, IrValue> values = new HashMap<>();
    for (int i = 0; i < phi.labels().size(); i++) {
      values.put(phi.labels().get(i), phi.operand(i));
    }
    return values;
  }

  static IrFunction merged(IrFunction function) {
    return merged(function, label -> true);
  }

  /** Joins each {@code wanted} block to the one that alone leads to it, and always does. */
  static IrFunction merged(IrFunction untidy, Predicate<String> wanted) {
    IrFunction function = reachable(untidy);
    Map<String, IrBlock> byName = blocksByName(function);
    Map<String, List<String>> predecessors = predecessors(function.blocks());
    Map<String, IrBlock> following = new HashMap<>();
    Set<String> absorbed = new HashSet<>();
    for (IrBlock block : function.blocks()) {
      IrInstruction end = block.terminator();
      if (end.opcode() == IrOpcode.BR && end.labels().size() == 1) {
        String next = end.labels().get(0);
        if (predecessors.getOrDefault(next, List.of()).size() == 1
            && byName.containsKey(next)
            && wanted.test(next)) {
          following.put(block.name(), byName.get(next));
          absorbed.add(next);
        }
      }
    }
    Map<String, String> heads = new HashMap<>();
    Map<String, IrValue> phis = new HashMap<>();
    List<IrBlock> blocks = new ArrayList<>();
    for (IrBlock head : function.blocks()) {
      if (absorbed.contains(head.name())) {
        continue;
      }
      List<IrInstruction> joined = new ArrayList<>(head.instructions());
      for (IrBlock next = following.get(head.name());
          next != null;
          next = following.get(next.name())) {
        joined.remove(joined.size() - 1);
        joined.addAll(next.instructions());
        heads.put(next.name(), head.name());
        next.instructions().stream()
            .filter(at -> at.opcode() == IrOpcode.PHI)
            .forEach(phi -> phis.put(phi.name(), phi.operand(0)));
      }
      blocks.add(new IrBlock(head.name(), joined));
    }
    return IrBodies.map(
        IrBodies.replace(function.withBlocks(blocks), phis), at -> relabelled(at, heads));
  }

  static IrInstruction relabelled(IrInstruction at, Map<String, String> labels) {
    return at.labels().isEmpty()
        ? at
        : at.withLabels(
            at.labels().stream().map(label -> labels.getOrDefault(label, label)).toList());
  }
}
