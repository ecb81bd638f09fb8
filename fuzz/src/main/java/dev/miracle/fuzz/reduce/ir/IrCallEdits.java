package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Edits that leave fewer functions: a callee as the root, inlined, or only declared. */
final class IrCallEdits {
  private IrCallEdits() {}

  static List<IrEdit> of(IrDraft base, IrRun run) {
    List<IrEdit> edits = new ArrayList<>();
    Set<String> pointedAt = IrSignatureEdits.pointedAt(base);
    List<String> callees =
        base.bodies().stream()
            .map(IrFunction::name)
            .filter(name -> !name.equals(base.root()))
            .toList();
    for (IrFunction callee : base.bodies()) {
      if (!callee.name().equals(base.root())) {
        edits.add(asRoot(callee, run));
      }
    }
    for (List<String> range : Ranges.withSingles(callees)) {
      edits.add(draft -> declaring(draft, Set.copyOf(range)));
      edits.add(draft -> inlining(draft, Set.copyOf(range)));
    }
    for (IrFunction callee : base.functions()) {
      if (pointedAt.contains(callee.name())) {
        edits.add(IrEdit.everywhere(at -> callingDirectly(at, callee)));
      }
    }
    return edits;
  }

  private static IrEdit asRoot(IrFunction callee, IrRun run) {
    return draft -> {
      Map<String, IrValue> arguments = new HashMap<>();
      for (IrHeads.Parameter parameter : IrHeads.parameters(callee)) {
        run.value(callee, parameter.value())
            .ifPresent(value -> arguments.put(parameter.value().name(), value));
      }
      return draft
          .with(IrHeads.withWords(callee, List.of(), callee.clauses()))
          .withRoot(callee.name())
          .withArguments(arguments);
    };
  }

  private static IrDraft declaring(IrDraft draft, Set<String> names) {
    return draft.editAll(
        function ->
            names.contains(function.name()) && !function.name().equals(draft.root())
                ? IrHeads.withWords(function.withBlocks(List.of()), List.of(), List.of())
                : function);
  }

  private static IrInstruction callingDirectly(IrInstruction at, IrFunction callee) {
    return at.detail() instanceof IrDetail.Call call
            && at.operand(0) instanceof IrValue.Local pointer
            && call.signature().equals(callee.signature())
            && call.attributes().convention().equals(callee.attributes().convention())
        ? IrBodies.withOperand(at, 0, new IrValue.GlobalName(pointer.type(), callee.name()))
        : at;
  }

  /** Inlines one level of calls to the named functions. */
  private static IrDraft inlining(IrDraft draft, Set<String> names) {
    Function<IrInstruction, Optional<IrFunction>> callee =
        at ->
            at.callee()
                .filter(names::contains)
                .flatMap(draft.module()::function)
                .filter(
                    function -> !function.blocks().isEmpty() && !function.signature().variadic())
                .filter(
                    function ->
                        function.signature().equals(((IrDetail.Call) at.detail()).signature()));
    return draft.editAll(function -> inlined(function, callee, draft));
  }

  private static IrFunction inlined(
      IrFunction caller, Function<IrInstruction, Optional<IrFunction>> callees, IrDraft draft) {
    List<IrBlock> blocks = new ArrayList<>();
    Map<String, String> ends = new HashMap<>();
    for (IrBlock block : caller.blocks()) {
      String label = block.name();
      List<IrInstruction> open = new ArrayList<>();
      for (IrInstruction at : block.instructions()) {
        IrFunction callee = callees.apply(at).orElse(null);
        if (callee == null) {
          open.add(at);
          continue;
        }
        String next = draft.freshName();
        List<IrBlock> copy = new ArrayList<>();
        IrInstruction result = copyBody(callee, at, next, copy);
        open.add(IrBodies.branch(copy.get(0).name()));
        blocks.add(new IrBlock(label, open));
        blocks.addAll(copy);
        label = next;
        open = new ArrayList<>(at.name() == null ? List.of() : List.of(result));
      }
      blocks.add(new IrBlock(label, open));
      ends.put(block.name(), label);
    }
    if (blocks.size() == caller.blocks().size()) {
      return caller;
    }
    IrFunction split =
        IrBodies.map(
            caller.withBlocks(blocks),
            at -> at.opcode() == IrOpcode.PHI ? IrFlow.relabelled(at, ends) : at);
    return IrFlow.merged(split, IrDraft::isFresh);
  }

  /** Adds the blocks, whose returns go to {@code next}, and gives the phi of what they return. */
  private static IrInstruction copyBody(
      IrFunction callee, IrInstruction call, String next, List<IrBlock> blocks) {
    UnaryOperator<String> renamed = name -> next + "." + name;
    Map<String, IrValue> values = new HashMap<>();
    IrBodies.definitions(callee)
        .forEach((name, at) -> values.put(name, new IrValue.Local(at.type(), renamed.apply(name))));
    for (int i = 0; i < callee.parameterNames().size(); i++) {
      values.put(callee.parameterNames().get(i), call.arguments().get(i));
    }
    List<IrValue> results = new ArrayList<>();
    List<String> exits = new ArrayList<>();
    for (IrBlock block : callee.blocks()) {
      List<IrInstruction> copies = new ArrayList<>();
      for (IrInstruction at : block.instructions()) {
        IrInstruction copy = IrBodies.reading(at, values);
        if (at.opcode() == IrOpcode.RET) {
          results.addAll(copy.operands());
          exits.add(renamed.apply(block.name()));
          copies.add(IrBodies.branch(next));
        } else {
          // A tail call promises to leave the caller's frame alone, and that is another frame now.
          copies.add(
              copy.withResult(at.name() == null ? null : renamed.apply(at.name()), at.type())
                  .withLabels(at.labels().stream().map(renamed).toList())
                  .withFlags(at.opcode() == IrOpcode.CALL ? Set.of() : at.flags()));
        }
      }
      blocks.add(new IrBlock(renamed.apply(block.name()), copies));
    }
    return IrInstruction.of(call.name(), IrOpcode.PHI, call.type(), results).withLabels(exits);
  }
}
