package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.input.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A case in IR between edits. An instruction's line is a number of its own here, by which an edit
 * finds it again.
 *
 * @param arguments the value of each parameter of the root, as in {@link IrLiterals}
 * @param memory the input that the edits started from, which gives all but the arguments
 * @param counter numbers the names that edits make up
 */
record IrDraft(
    IrSource source,
    String root,
    Map<String, IrValue> arguments,
    Input memory,
    AtomicInteger counter) {
  private static final String FRESH = "new.";

  static boolean isFresh(String name) {
    return name.startsWith(FRESH);
  }

  String freshName() {
    return FRESH + counter.incrementAndGet();
  }

  IrModule module() {
    return source.module();
  }

  DataLayout layout() {
    return DataLayout.of(source.target());
  }

  IrFunction rootFunction() {
    return module().function(root).orElseThrow();
  }

  /** Those whose instructions can be edited. */
  List<IrFunction> bodies() {
    return module().definitions().stream().filter(each -> !each.blocks().isEmpty()).toList();
  }

  /** Those that are only declared too, but no intrinsics. */
  List<IrFunction> functions() {
    return module().symbols().keySet().stream()
        .flatMap(name -> module().function(name).stream())
        .filter(function -> !function.isIntrinsic())
        .toList();
  }

  Stream<IrInstruction> instructions() {
    return bodies().stream().flatMap(IrFunction::instructions);
  }

  IrDraft withSource(IrSource other) {
    return new IrDraft(other, root, arguments, memory, counter);
  }

  IrDraft withModule(IrModule other) {
    return withSource(source.withModule(other));
  }

  IrDraft withRoot(String other) {
    return new IrDraft(source, other, arguments, memory, counter);
  }

  IrDraft withArguments(Map<String, IrValue> others) {
    return new IrDraft(source, root, others, memory, counter);
  }

  IrDraft withMemory(Input other) {
    return new IrDraft(source, root, arguments, other, counter);
  }

  IrDraft with(IrSymbol symbol) {
    return withModule(module().with(symbol));
  }

  /** Does nothing if that function has lost its body. */
  IrDraft edit(String name, UnaryOperator<IrFunction> change) {
    return module()
        .function(name)
        .filter(function -> !function.blocks().isEmpty())
        .map(change)
        .map(this::with)
        .orElse(this);
  }

  IrDraft editAll(UnaryOperator<IrFunction> change) {
    return editSymbols(
        symbol ->
            symbol instanceof IrFunction function && !function.blocks().isEmpty()
                ? change.apply(function)
                : symbol);
  }

  IrDraft editSymbols(UnaryOperator<IrSymbol> change) {
    return withModule(
        module().withSymbols(module().symbols().values().stream().map(change).toList()));
  }

  IrDraft editVariables(UnaryOperator<IrVariable> change) {
    return editSymbols(
        symbol -> symbol instanceof IrVariable variable ? change.apply(variable) : symbol);
  }

  /**
   * Adds a parameter to the root for each of {@code added}. A new pointer may point where an old
   * one does, so none stays {@code noalias}.
   */
  IrDraft receiving(Map<IrValue.Local, IrValue> added) {
    boolean mayAlias =
        added.keySet().stream().anyMatch(local -> IrLiterals.holdsPointer(local.type()));
    List<IrHeads.Parameter> parameters = new ArrayList<>();
    for (IrHeads.Parameter old : IrHeads.parameters(rootFunction())) {
      parameters.add(mayAlias ? old.without(attribute -> attribute.name().equals("noalias")) : old);
    }
    Map<String, IrValue> values = new HashMap<>(arguments);
    added.forEach(
        (local, value) -> {
          parameters.add(new IrHeads.Parameter(local, List.of()));
          values.put(local.name(), value);
        });
    return with(IrHeads.withParameters(rootFunction(), parameters)).withArguments(values);
  }
}
