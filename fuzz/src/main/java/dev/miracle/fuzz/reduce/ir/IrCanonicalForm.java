package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.input.GlobalPatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The names and the order that make two reductions of one bug read alike. */
final class IrCanonicalForm {
  private static final String ROOT = "f";
  private static final int LETTERS = 26;

  private IrCanonicalForm() {}

  /** Only what the root needs, with plain names for its values and blocks. The meaning stays. */
  static IrDraft tidied(IrDraft edited, boolean removesDeadCode) {
    IrDraft draft =
        edited.editAll(
            function ->
                removesDeadCode
                    ? IrBodies.withoutDeadCode(IrFlow.reachable(function))
                    : IrFlow.reachable(function));
    draft = IrSignatureEdits.withoutUnused(draft, draft.root(), IrDraft::isFresh);
    return withLocalNames(cutToUnit(IrIntrinsicCalls.declared(draft)));
  }

  /** Names the triple that llc is given. Variables come first, and declarations last. */
  static IrDraft cutToUnit(IrDraft draft) {
    List<IrSymbol> symbols =
        new ArrayList<>(IrUnit.of(draft.module(), draft.root()).symbols().values());
    symbols.sort(
        Comparator.comparingInt(
            symbol ->
                symbol instanceof IrFunction function ? (function.isDeclaration() ? 2 : 1) : 0));
    IrModule unit = draft.module().withSymbols(symbols);
    return draft.withModule(
        new IrModule(
            draft.source().target().triple(),
            unit.dataLayout(),
            unit.types(),
            unit.symbols(),
            unit.metadata(),
            unit.otherLines()));
  }

  private static IrDraft withLocalNames(IrDraft draft) {
    Map<String, IrValue> arguments = new HashMap<>();
    List<String> parameters = draft.rootFunction().parameterNames();
    for (int i = 0; i < parameters.size(); i++) {
      IrValue value = draft.arguments().get(parameters.get(i));
      if (value != null) {
        arguments.put(
            draft.rootFunction().unread() == null ? parameterName(i) : parameters.get(i), value);
      }
    }
    Map<String, Map<String, String>> labels = new HashMap<>();
    draft.bodies().forEach(function -> labels.put(function.name(), labels(function)));
    UnaryOperator<IrValue> moved =
        value -> IrLiterals.mapLeaves(value, leaf -> withLabel(leaf, labels));
    return draft
        .editAll(function -> withLocalNames(function, moved))
        .editVariables(
            old ->
                old.initializer() == null
                    ? old
                    : IrHeads.withContent(old, old.type(), moved.apply(old.initializer())))
        .withArguments(arguments);
  }

  /** Nothing jumps to the address of a block that is gone. */
  private static IrValue withLabel(IrValue leaf, Map<String, Map<String, String>> labels) {
    if (leaf instanceof IrValue.BlockAddress address) {
      String label = labels.getOrDefault(address.function(), Map.of()).get(address.block());
      return label == null
          ? new IrValue.Zero(leaf.type())
          : new IrValue.BlockAddress(leaf.type(), address.function(), label);
    }
    return leaf;
  }

  private static String parameterName(int index) {
    return index < LETTERS ? Character.toString('a' + index) : "a" + index;
  }

  private static Map<String, String> labels(IrFunction function) {
    Map<String, String> labels = new HashMap<>();
    function
        .blocks()
        .forEach(
            block -> labels.put(block.name(), labels.isEmpty() ? "entry" : "bb" + labels.size()));
    return labels;
  }

  private static IrFunction withLocalNames(IrFunction function, UnaryOperator<IrValue> constants) {
    Map<String, String> names = new HashMap<>();
    function
        .instructions()
        .filter(at -> at.name() != null)
        .forEach(at -> names.put(at.name(), "v" + names.size()));
    List<String> parameters = new ArrayList<>();
    for (String old : function.parameterNames()) {
      parameters.add(parameterName(parameters.size()));
      names.put(old, parameters.get(parameters.size() - 1));
    }
    // A name without a definition must not come to mean another value.
    UnaryOperator<IrValue> renamed =
        value ->
            value instanceof IrValue.Local local
                ? new IrValue.Local(local.type(), names.getOrDefault(local.name(), "undefined"))
                : constants.apply(value);
    Map<String, String> labels = labels(function);
    List<IrBlock> blocks = new ArrayList<>();
    for (IrBlock block : function.blocks()) {
      List<IrInstruction> instructions = new ArrayList<>(block.instructions());
      instructions.replaceAll(
          at ->
              IrFlow.relabelled(IrBodies.mapOperands(at, renamed), labels)
                  .withResult(names.get(at.name()), at.type()));
      instructions.sort(Comparator.comparing(at -> at.opcode() != IrOpcode.PHI));
      blocks.add(new IrBlock(Objects.requireNonNull(labels.get(block.name())), instructions));
    }
    return IrHeads.withHead(
        function.withBlocks(blocks), function.signature(), parameters, function.attributes());
  }

  /** These change what the compiler sees, so each has to keep the failure. */
  static List<IrEdit> edits() {
    return List.of(
        draft -> withSymbolNames(draft, symbolNames(draft, true)),
        draft -> withSymbolNames(draft, symbolNames(draft, false)),
        draft -> draft.editAll(IrCanonicalForm::inOrderOfUse),
        IrCanonicalForm::withParametersInOrderOfUse);
  }

  /** How much {@link #edits} have left to do. */
  static int disorder(IrDraft draft) {
    int disorder = symbolNames(draft, true).size();
    for (IrFunction function : draft.bodies()) {
      disorder += function.equals(inOrderOfUse(function)) ? 0 : 2;
    }
    IrFunction root = draft.rootFunction();
    // To order the instructions is a gain even where it puts the parameters out of order.
    return disorder + (IrHeads.parameters(root).equals(parametersInOrderOfUse(root)) ? 0 : 1);
  }

  /** The name of a declared function can give it a meaning. */
  private static Map<String, String> symbolNames(IrDraft draft, boolean ofDeclarations) {
    Map<String, String> names = new HashMap<>(Map.of(draft.root(), ROOT));
    int functions = 0;
    int variables = 0;
    int declarations = 0;
    for (IrSymbol symbol : draft.module().symbols().values()) {
      if (!(symbol instanceof IrFunction function)) {
        names.put(symbol.name(), "g" + variables++);
      } else if (!function.isDeclaration() && !function.name().equals(draft.root())) {
        names.put(symbol.name(), "callee" + functions++);
      } else if (ofDeclarations && function.isDeclaration() && !function.isIntrinsic()) {
        names.put(symbol.name(), "external" + declarations++);
      }
    }
    names.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
    boolean collides =
        names.values().stream()
            .anyMatch(
                name -> draft.module().symbols().containsKey(name) && !names.containsKey(name));
    return collides ? Map.of() : names;
  }

  private static IrDraft withSymbolNames(IrDraft draft, Map<String, String> names) {
    UnaryOperator<String> renamed = name -> names.getOrDefault(name, name);
    List<GlobalPatch> globals =
        draft.memory().globals().stream()
            .map(patch -> patch.withName(renamed.apply(patch.name())))
            .toList();
    return draft
        .withModule(IrUnit.renamed(draft.module(), renamed))
        .withRoot(renamed.apply(draft.root()))
        .withMemory(draft.memory().withGlobals(globals));
  }

  private static List<IrHeads.Parameter> parametersInOrderOfUse(IrFunction function) {
    Map<String, Integer> ranks = new HashMap<>();
    IrBodies.used(function).forEach(name -> ranks.put(name, ranks.size()));
    // LLVM wants the address of the result to come first.
    IrHeads.parameters(function).stream()
        .filter(each -> IrAttribute.has(each.attributes(), "sret"))
        .forEach(each -> ranks.put(each.value().name(), -1));
    return IrHeads.parameters(function).stream()
        .sorted(
            Comparator.comparing(
                each -> ranks.getOrDefault(each.value().name(), Integer.MAX_VALUE)))
        .toList();
  }

  private static IrDraft withParametersInOrderOfUse(IrDraft draft) {
    return draft.edit(
        draft.root(), root -> IrHeads.withParameters(root, parametersInOrderOfUse(root)));
  }

  /** Each computation just before its first use in its block, and operands from left to right. */
  private static IrFunction inOrderOfUse(IrFunction function) {
    return IrBodies.mapBlocks(
        function,
        block -> {
          Map<String, IrInstruction> waiting = new LinkedHashMap<>();
          List<IrInstruction> ordered = new ArrayList<>();
          for (IrInstruction at : block.instructions()) {
            if (IrBodies.isTerminator(at)) {
              IrBodies.uses(at).forEach(name -> place(waiting.remove(name), waiting, ordered));
              ordered.addAll(waiting.values());
              ordered.add(at);
            } else if (at.opcode() == IrOpcode.PHI
                || IrBodies.hasEffect(at)
                || at.opcode() == IrOpcode.LOAD
                || at.opcode() == IrOpcode.ALLOCA) {
              place(at, waiting, ordered);
            } else {
              waiting.put(at.name(), at);
            }
          }
          return ordered;
        });
  }

  private static void place(
      @Nullable IrInstruction last,
      Map<String, IrInstruction> waiting,
      List<IrInstruction> ordered) {
    Deque<Map.Entry<IrInstruction, Iterator<String>>> open = new ArrayDeque<>();
    for (IrInstruction next = last; next != null || !open.isEmpty(); ) {
      if (next != null) {
        open.push(Map.entry(next, IrBodies.uses(next).iterator()));
      }
      Iterator<String> operands = open.element().getValue();
      next = null;
      if (operands.hasNext()) {
        next = waiting.remove(operands.next());
      } else {
        ordered.add(open.pop().getKey());
      }
    }
  }
}
