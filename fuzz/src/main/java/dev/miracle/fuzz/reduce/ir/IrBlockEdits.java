package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits that remove branches, loops and the cases of a switch. */
final class IrBlockEdits {
  /** An unrolled run may always have this many instructions, or twice as many as its function. */
  private static final int UNROLLED = 400;

  private IrBlockEdits() {}

  static List<IrEdit> coarse(IrDraft base, IrRun run) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      if (function.blocks().size() > 1) {
        List<String> path = run.path(function);
        edits.add(IrEdit.of(function, IrFlow::merged));
        edits.add(draft -> draft.edit(function.name(), it -> unrolled(it, path, draft)));
        Map<String, Set<String>> taken = takenEdges(path);
        edits.add(
            IrEdit.of(
                function,
                it ->
                    IrFlow.merged(
                        IrBodies.mapBlocks(
                            it,
                            block -> keeping(block, taken.getOrDefault(block.name(), Set.of()))))));
        for (List<IrBlock> range : Ranges.of(forks(function))) {
          edits.add(IrEdit.of(function, it -> IrFlow.merged(jumping(it, lastTaken(range, path)))));
        }
      }
    }
    return edits;
  }

  static List<IrEdit> single(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      for (IrBlock block : forks(function)) {
        List<String> labels = block.terminator().labels();
        for (String label : new LinkedHashSet<>(labels)) {
          edits.add(
              IrEdit.of(function, it -> IrFlow.merged(jumping(it, Map.of(block.name(), label)))));
          edits.add(IrEdit.of(function, it -> jumping(it, Map.of(block.name(), label))));
        }
        if (block.terminator().opcode() != IrOpcode.BR) {
          addCaseEdits(function, block.terminator(), edits);
        }
      }
      for (IrBlock block : function.blocks().subList(1, function.blocks().size())) {
        edits.add(IrEdit.of(function, it -> IrFlow.merged(it, block.name()::equals)));
        edits.add(IrEdit.of(function, it -> bypassing(it, block.name())));
        edits.add(IrEdit.of(function, it -> IrOutputEdits.leavingAt(it, block.name())));
      }
    }
    return edits;
  }

  private static void addCaseEdits(IrFunction function, IrInstruction fork, List<IrEdit> edits) {
    List<String> labels = fork.labels();
    for (List<Integer> range :
        Ranges.withSingles(IntStream.range(1, labels.size()).boxed().toList())) {
      edits.add(
          IrEdit.at(
              function,
              fork,
              at -> withCases(at, i -> i < range.get(0) || i > range.get(range.size() - 1))));
    }
    // A jump table needs its cases, but seldom a block for each.
    List<String> distinct = labels.stream().distinct().toList();
    for (int i = 1; i < distinct.size(); i++) {
      Map<String, String> earlier = Map.of(distinct.get(i), distinct.get(i < 3 ? i - 1 : i - 2));
      edits.add(IrEdit.at(function, fork, at -> IrFlow.relabelled(at, earlier)));
    }
  }

  private static List<IrBlock> forks(IrFunction function) {
    return function.blocks().stream()
        .filter(
            block ->
                !block.terminator().labels().isEmpty() && !block.terminator().operands().isEmpty())
        .toList();
  }

  private static Map<String, Set<String>> takenEdges(List<String> path) {
    Map<String, Set<String>> taken = new HashMap<>();
    for (int i = 1; i < path.size(); i++) {
      taken.computeIfAbsent(path.get(i - 1), unused -> new HashSet<>()).add(path.get(i));
    }
    return taken;
  }

  /** The edge that was taken last leaves a loop. So, mostly, does the one that leads furthest. */
  private static Map<String, String> lastTaken(List<IrBlock> forks, List<String> path) {
    Map<String, String> targets = new HashMap<>();
    for (IrBlock fork : forks) {
      List<String> labels = fork.terminator().labels();
      targets.put(
          fork.name(),
          labels.stream()
              .filter(label -> !label.equals(fork.name()))
              .reduce(labels.get(0), (earlier, later) -> later));
    }
    for (int i = 1; i < path.size(); i++) {
      targets.replace(path.get(i - 1), path.get(i));
    }
    return targets;
  }

  private static IrFunction jumping(IrFunction function, Map<String, String> targets) {
    return IrBodies.mapBlocks(
        function,
        block -> {
          String target = targets.get(block.name());
          return keeping(block, target == null ? Set.of() : Set.of(target));
        });
  }

  /** Leaves the block as it is if it has none of these edges. */
  private static List<IrInstruction> keeping(IrBlock block, Set<String> edges) {
    IrInstruction end = block.terminator();
    List<String> kept = end.labels().stream().filter(edges::contains).distinct().toList();
    List<IrInstruction> instructions = new ArrayList<>(block.instructions());
    if (kept.size() == 1) {
      instructions.set(instructions.size() - 1, IrBodies.branch(kept.get(0)));
    } else if (!kept.isEmpty() && end.opcode() != IrOpcode.BR) {
      instructions.set(
          instructions.size() - 1, withCases(end, i -> edges.contains(end.labels().get(i))));
    }
    return instructions;
  }

  /** The first label always stays: it is the default of a switch. */
  private static IrInstruction withCases(IrInstruction fork, IntPredicate wanted) {
    List<Integer> kept =
        IntStream.range(0, fork.labels().size())
            .filter(i -> i == 0 || wanted.test(i))
            .boxed()
            .toList();
    IrInstruction fewer =
        fork.withLabels(kept.stream().map(fork.labels()::get).toList()).withMetadata(Map.of());
    return fork.opcode() == IrOpcode.SWITCH
        ? fewer.withOperands(kept.stream().map(fork::operand).toList())
        : fewer;
  }

  /** Sends the edges into a block that only branches on to where it leads. */
  private static IrFunction bypassing(IrFunction function, String label) {
    IrBlock block = IrFlow.blocksByName(function).get(label);
    if (block == null
        || block.instructions().size() > 1
        || block.terminator().labels().size() != 1) {
      return function;
    }
    Map<String, String> onward = Map.of(label, block.terminator().labels().get(0));
    List<String> sources = IrFlow.predecessors(function.blocks()).getOrDefault(label, List.of());
    return IrBodies.map(
        function,
        at -> {
          if (at.opcode() != IrOpcode.PHI || !at.labels().contains(label)) {
            return at.opcode() == IrOpcode.PHI ? at : IrFlow.relabelled(at, onward);
          }
          List<IrValue> values =
              Collections.nCopies(sources.size(), at.operand(at.labels().indexOf(label)));
          return at.withLabels(Stream.concat(sources.stream(), at.labels().stream()).toList())
              .withOperands(Stream.concat(values.stream(), at.operands().stream()).toList());
        });
  }

  private static boolean hasEnded(List<IrInstruction> body) {
    return !body.isEmpty() && IrBodies.isTerminator(body.get(body.size() - 1));
  }

  /** One block that does what the first call did. */
  private static IrFunction unrolled(IrFunction function, List<String> path, IrDraft draft) {
    Map<String, IrBlock> byName = IrFlow.blocksByName(function);
    long most = Math.max(UNROLLED, 2 * function.instructions().count());
    Map<String, IrValue> current = new HashMap<>();
    List<IrInstruction> body = new ArrayList<>();
    for (int step = 0; step < path.size() && !hasEnded(body); step++) {
      IrBlock block = byName.get(path.get(step));
      if (block == null || body.size() > most) {
        return function;
      }
      Map<String, IrValue> phis = new HashMap<>();
      for (IrInstruction at : block.instructions()) {
        int edge =
            at.opcode() == IrOpcode.PHI && step > 0 ? at.labels().indexOf(path.get(step - 1)) : -1;
        if (edge >= 0) {
          IrValue value = at.operand(edge);
          phis.put(
              at.name(),
              value instanceof IrValue.Local local
                  ? current.getOrDefault(local.name(), value)
                  : value);
        }
      }
      current.putAll(phis);
      for (IrInstruction at : block.instructions()) {
        if (at.opcode() != IrOpcode.PHI && at.labels().isEmpty()) {
          IrInstruction copy = IrBodies.reading(at, current);
          if (at.name() != null) {
            copy = copy.withResult(draft.freshName(), at.type());
            current.put(at.name(), copy.result());
          }
          body.add(copy);
        }
      }
    }
    return !hasEnded(body)
        ? function
        : function.withBlocks(List.of(new IrBlock(function.blocks().get(0).name(), body)));
  }
}
