package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Edits that replace a value: by a new argument, by its observed constant or by an operand. */
final class IrValueEdits {
  private static final int EVERY_DEPTH_UP_TO = 6;

  private final IrDraft base;
  private final IrRun run;

  IrValueEdits(IrDraft base, IrRun run) {
    this.base = base;
    this.run = run;
  }

  /** Keeps what lies within some distance of the outputs, and cuts off all that feeds it. */
  List<IrEdit> cutsByDepth() {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      Map<String, IrInstruction> unseen = IrBodies.definitions(function);
      Set<String> used = IrBodies.used(function);
      List<IrInstruction> layer =
          function
              .instructions()
              .filter(at -> IrBodies.hasEffect(at) && !used.contains(at.name()))
              .toList();
      for (int depth = 0; !layer.isEmpty(); depth++) {
        List<IrInstruction> frontier =
            layer.stream()
                .flatMap(at -> IrBodies.uses(at).stream())
                .flatMap(name -> Stream.ofNullable(unseen.remove(name)))
                .toList();
        if (!frontier.isEmpty() && (depth <= EVERY_DEPTH_UP_TO || Integer.bitCount(depth) == 1)) {
          edits.add(toConstants(function, frontier));
          if (isRoot(function)) {
            // Memory that has lost its address would lose its content too.
            List<IrInstruction> cut =
                frontier.stream()
                    .filter(
                        at ->
                            !IrLiterals.holdsPointer(at.type())
                                || run.value(function, at.result()).isPresent())
                    .toList();
            edits.add(toArguments(cut).andThen(IrSignatureEdits.withoutUnusedParameters(function)));
          }
        }
        layer = frontier;
      }
    }
    return edits;
  }

  List<IrEdit> singleValues() {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      Map<String, IrInstruction> definitions = IrBodies.definitions(function);
      Map<IrValue, IrValue> stored = new HashMap<>();
      Map<String, IrValue> loaded = new HashMap<>();
      for (IrInstruction at : function.instructions().toList()) {
        if (at.opcode() == IrOpcode.STORE) {
          stored.put(at.operand(1), at.operand(0));
        } else if (IrLiterals.isData(at.type())) {
          if (isRoot(function)) {
            edits.add(toArguments(List.of(at)));
          }
          edits.add(toConstants(function, List.of(at)));
          nearValues(at, definitions).forEach(other -> edits.add(bypass(function, at, other)));
          IrValue content = at.opcode() == IrOpcode.LOAD ? stored.get(at.operand(0)) : null;
          if (content != null && content.type().equals(at.type())) {
            loaded.put(at.name(), content);
            edits.add(bypass(function, at, content));
          }
        }
      }
      edits.add(IrEdit.of(function, it -> IrBodies.replace(it, loaded)));
    }
    return edits;
  }

  /** Its operands, and those of theirs that have its type. */
  private static Set<IrValue> nearValues(IrInstruction at, Map<String, IrInstruction> definitions) {
    Set<IrValue> near = new LinkedHashSet<>();
    for (IrValue operand : at.operands()) {
      if (operand instanceof IrValue.Local || operand.type().equals(at.type())) {
        near.add(operand);
      }
      IrInstruction source =
          operand instanceof IrValue.Local local ? definitions.get(local.name()) : null;
      if (source != null && source.opcode() != IrOpcode.PHI) {
        source.operands().stream()
            .filter(each -> each instanceof IrValue.Local && each.type().equals(at.type()))
            .forEach(near::add);
      }
    }
    return near;
  }

  /** Puts one argument in the place of another, and an argument in the place of a constant. */
  List<IrEdit> leaves() {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    Map<IrType, IrValue> firstOfType = new HashMap<>();
    for (IrHeads.Parameter parameter : IrHeads.parameters(root)) {
      IrValue.Local value = parameter.value();
      IrValue first = firstOfType.putIfAbsent(value.type(), value);
      // Two pointers may have promised not to meet.
      if (first != null && !IrLiterals.holdsPointer(value.type())) {
        edits.add(
            IrEdit.of(root, it -> IrBodies.replace(it, Map.of(value.name(), first)))
                .andThen(IrSignatureEdits.withoutParameter(root, value.name())));
      }
    }
    edits.addAll(constantsAsArguments(base));
    return edits;
  }

  static List<IrEdit> constantsAsArguments(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    Set<IrValue> addresses = new HashSet<>();
    for (IrInstruction at : root.instructions().toList()) {
      for (int i : IrOperandEdits.freeConstants(at)) {
        IrValue constant = at.operand(i);
        if (!IrLiterals.holdsPointer(constant.type())) {
          edits.add(
              withNewArgument(
                  root,
                  constant,
                  local -> IrEdit.at(root, at, it -> IrBodies.withOperand(it, i, local))));
        } else if (addresses.add(constant)) {
          edits.add(
              withNewArgument(
                  root,
                  constant,
                  local ->
                      IrEdit.of(
                          root,
                          it ->
                              IrBodies.map(
                                  it,
                                  user ->
                                      IrBodies.mapOperands(
                                          user, each -> each.equals(constant) ? local : each)))));
        }
      }
    }
    return edits;
  }

  private static IrEdit withNewArgument(
      IrFunction root, IrValue constant, Function<IrValue, IrEdit> use) {
    return draft -> {
      if (!draft.root().equals(root.name())) {
        return draft;
      }
      IrValue.Local local = new IrValue.Local(constant.type(), draft.freshName());
      return use.apply(local)
          .apply(draft.receiving(Map.of(local, IrLiterals.asObserved(constant, draft.layout()))));
    };
  }

  private boolean isRoot(IrFunction function) {
    return function.name().equals(base.root());
  }

  private IrValue observed(IrFunction owner, IrValue.Local value) {
    return run.value(owner, value)
        .orElseGet(() -> IrLiterals.unobserved(value.type(), base.layout()));
  }

  /** Those of {@code values} that still have their names and types. */
  private static List<IrValue.Local> remaining(IrFunction function, List<IrInstruction> values) {
    Map<String, IrInstruction> definitions = IrBodies.definitions(function);
    return values.stream()
        .map(IrInstruction::result)
        .filter(value -> IrLiterals.isData(value.type()))
        .filter(
            value ->
                Stream.ofNullable(definitions.get(value.name()))
                    .anyMatch(now -> now.type().equals(value.type())))
        .toList();
  }

  private IrEdit toConstants(IrFunction owner, List<IrInstruction> values) {
    return IrEdit.of(
        owner,
        function -> {
          Map<String, IrValue> constants = new HashMap<>();
          for (IrValue.Local value : remaining(function, values)) {
            if (IrLiterals.isWritable(value.type())) {
              constants.put(value.name(), observed(owner, value));
            } else if (values.size() == 1) {
              constants.put(value.name(), IrLiterals.zero(value.type()));
            }
          }
          return IrBodies.replace(function, constants);
        });
  }

  private IrEdit toArguments(List<IrInstruction> values) {
    IrFunction root = base.rootFunction();
    return draft -> {
      if (!draft.root().equals(base.root())) {
        return draft;
      }
      Map<IrValue.Local, IrValue> added = new LinkedHashMap<>();
      Map<String, IrValue> replacements = new HashMap<>();
      for (IrValue.Local value : remaining(draft.rootFunction(), values)) {
        IrValue.Local parameter = new IrValue.Local(value.type(), draft.freshName());
        added.put(parameter, observed(root, value));
        replacements.put(value.name(), parameter);
      }
      return draft.edit(draft.root(), it -> IrBodies.replace(it, replacements)).receiving(added);
    };
  }

  private static IrEdit bypass(IrFunction owner, IrInstruction value, IrValue other) {
    if (other.type().equals(value.type())) {
      return IrEdit.of(owner, it -> IrBodies.replace(it, Map.of(value.result().name(), other)));
    }
    Optional<IrInstruction> conversion = conversion(other, value.result());
    return conversion.isEmpty() ? draft -> draft : IrEdit.at(owner, value, at -> conversion.get());
  }

  /** The one instruction that makes {@code result} of {@code value}, if there is one. */
  private static Optional<IrInstruction> conversion(IrValue value, IrValue.Local result) {
    IrType from = value.type();
    IrType to = result.type();
    if (from instanceof IrType.Vector vector && vector.element().equals(to)) {
      return Optional.of(
          IrInstruction.of(
              result.name(),
              IrOpcode.EXTRACTELEMENT,
              to,
              List.of(value, IrLiterals.zero(IrType.I32))));
    }
    IrOpcode opcode = null;
    if (from.withScalar(to.scalar()).equals(to)) {
      if (from.scalar() instanceof IrType.Int old && to.scalar() instanceof IrType.Int it) {
        opcode = old.bits() < it.bits() ? IrOpcode.ZEXT : IrOpcode.TRUNC;
      } else if (from instanceof IrType.Pointer && to instanceof IrType.Pointer) {
        opcode = IrOpcode.BITCAST;
      }
    }
    return Optional.ofNullable(opcode)
        .map(cast -> IrInstruction.of(result.name(), cast, to, List.of(value)));
  }
}
