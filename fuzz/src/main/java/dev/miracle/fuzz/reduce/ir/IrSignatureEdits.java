package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Edits that drop the parameters and results of a function, and of all calls to it. */
final class IrSignatureEdits {
  private IrSignatureEdits() {}

  static List<IrEdit> of(IrDraft base, IrRun run) {
    List<IrEdit> edits = new ArrayList<>();
    Set<String> pointedAt = pointedAt(base);
    for (IrFunction function : base.functions()) {
      if (pointedAt.contains(function.name()) || function.unread() != null) {
        continue;
      }
      edits.add(withoutUnusedParameters(function));
      boolean isRoot = function.name().equals(base.root());
      for (IrHeads.Parameter parameter : IrHeads.parameters(function)) {
        IrValue.Local value = parameter.value();
        IrEdit removal = withoutParameter(function, value.name());
        edits.add(removal);
        if (!isRoot && IrLiterals.isWritable(value.type())) {
          run.value(function, value)
              .map(
                  constant ->
                      IrEdit.of(
                          function, it -> IrBodies.replace(it, Map.of(value.name(), constant))))
              .ifPresent(fixing -> edits.add(fixing.andThen(removal)));
        }
      }
      if (!isRoot) {
        edits.add(draft -> withoutResult(draft, function.name()));
      }
    }
    for (IrFunction function : base.bodies()) {
      function
          .instructions()
          .filter(at -> at.detail() instanceof IrDetail.Call && !IrIntrinsicCalls.isOne(at))
          .forEach(
              call -> {
                for (int i = ((IrDetail.Call) call.detail()).signature().parameters().size();
                    i < call.arguments().size();
                    i++) {
                  int dropped = i;
                  edits.add(
                      IrEdit.at(
                          function, call, at -> withArguments(at, index -> index != dropped)));
                }
              });
    }
    return edits;
  }

  /** The symbols that are named other than to be called. Their callers cannot all be found. */
  static Set<String> pointedAt(IrDraft draft) {
    Set<String> names = new HashSet<>();
    Consumer<IrValue> note =
        value ->
            IrLiterals.forEachLeaf(
                value,
                leaf -> {
                  if (leaf instanceof IrValue.GlobalName global) {
                    names.add(global.name());
                  }
                });
    draft
        .instructions()
        .forEach(at -> (at.callee().isPresent() ? at.arguments() : at.operands()).forEach(note));
    for (IrSymbol symbol : draft.module().symbols().values()) {
      if (symbol instanceof IrVariable variable && variable.initializer() != null) {
        note.accept(variable.initializer());
      } else if (symbol instanceof IrAlias alias) {
        note.accept(alias.aliasee());
      }
    }
    return names;
  }

  static IrEdit withoutUnusedParameters(IrFunction function) {
    return draft ->
        withoutUnused(
            draft.edit(function.name(), IrBodies::withoutDeadCode), function.name(), name -> true);
  }

  static IrEdit withoutParameter(IrFunction function, String parameter) {
    return draft -> withoutUnused(draft, function.name(), parameter::equals);
  }

  /** Drops the {@code unwanted} parameters that the function does not read. */
  static IrDraft withoutUnused(IrDraft draft, String name, Predicate<String> unwanted) {
    IrFunction function = draft.module().function(name).orElse(null);
    if (function == null
        || function.unread() != null
        || function.parameterNames().stream().noneMatch(unwanted)) {
      return draft;
    }
    Set<String> used = IrBodies.used(function);
    List<String> names = function.parameterNames();
    IntPredicate stays =
        i -> i >= names.size() || used.contains(names.get(i)) || !unwanted.test(names.get(i));
    IrFunction shorter =
        IrHeads.withParameters(function, kept(IrHeads.parameters(function), stays));
    return calls(name, call -> withArguments(call, stays)).apply(draft.with(shorter));
  }

  static IrEdit calls(String callee, UnaryOperator<IrInstruction> change) {
    return IrEdit.everywhere(
        at -> at.callee().filter(callee::equals).isPresent() ? change.apply(at) : at);
  }

  private static IrInstruction withArguments(IrInstruction at, IntPredicate stays) {
    IrDetail.Call call = (IrDetail.Call) at.detail();
    IrCallAttributes old = call.attributes();
    IrType.Signature signature =
        new IrType.Signature(
            at.type(), kept(call.signature().parameters(), stays), call.signature().variadic());
    IrCallAttributes attributes =
        new IrCallAttributes(
            old.convention(), old.ofResult(), kept(old.ofArguments(), stays), old.ofFunction());
    return withSignature(
        at.withOperands(kept(at.operands(), i -> i == 0 || stays.test(i - 1))),
        signature,
        attributes);
  }

  private static IrInstruction withSignature(
      IrInstruction at, IrType.Signature signature, IrCallAttributes attributes) {
    IrInstruction changed =
        at.withDetail(
            new IrDetail.Call(signature, attributes, ((IrDetail.Call) at.detail()).bundles()));
    return at.operand(0) instanceof IrValue.GlobalName callee
            && callee.type() instanceof IrType.Pointer pointer
            && pointer.pointee() != null
        ? IrBodies.withOperand(
            changed,
            0,
            new IrValue.GlobalName(
                new IrType.Pointer(pointer.addressSpace(), signature.toString()), callee.name()))
        : changed;
  }

  private static <T> List<T> kept(List<T> all, IntPredicate stays) {
    return IntStream.range(0, all.size()).filter(stays).mapToObj(all::get).toList();
  }

  private static IrDraft withoutResult(IrDraft draft, String name) {
    IrType none = IrType.Special.VOID;
    IrDraft changed =
        draft
            .module()
            .function(name)
            .map(function -> draft.with(IrOutputEdits.returningZero(function, none)))
            .orElse(draft);
    return calls(
            name,
            at -> {
              IrDetail.Call call = (IrDetail.Call) at.detail();
              return withSignature(
                  at.withResult(null, none).withFlags(Set.of()),
                  new IrType.Signature(
                      none, call.signature().parameters(), call.signature().variadic()),
                  IrHeads.withoutResult(call.attributes()));
            })
        .apply(changed);
  }
}
