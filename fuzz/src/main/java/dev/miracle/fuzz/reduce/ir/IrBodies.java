package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks and rewrites the instructions of a function. */
final class IrBodies {
  private IrBodies() {}

  static IrFunction flatMap(
      IrFunction function, Function<IrInstruction, List<IrInstruction>> change) {
    return mapBlocks(
        function,
        block -> {
          List<IrInstruction> changed = new ArrayList<>(block.instructions().size());
          block.instructions().forEach(at -> changed.addAll(change.apply(at)));
          return changed;
        });
  }

  static IrFunction map(IrFunction function, UnaryOperator<IrInstruction> change) {
    return flatMap(function, at -> List.of(change.apply(at)));
  }

  static IrFunction without(IrFunction function, Predicate<IrInstruction> unwanted) {
    return flatMap(function, at -> unwanted.test(at) ? List.of() : List.of(at));
  }

  static IrFunction startingWith(IrFunction function, List<IrInstruction> first) {
    String entry = function.blocks().get(0).name();
    return mapBlocks(
        function,
        block ->
            block.name().equals(entry)
                ? Stream.concat(first.stream(), block.instructions().stream()).toList()
                : block.instructions());
  }

  static IrFunction mapBlocks(IrFunction function, Function<IrBlock, List<IrInstruction>> change) {
    return function.withBlocks(
        function.blocks().stream()
            .map(block -> new IrBlock(block.name(), change.apply(block)))
            .toList());
  }

  /** Reaches those in bundles and in metadata too. */
  static IrInstruction mapOperands(IrInstruction at, UnaryOperator<IrValue> change) {
    List<IrValue> operands = new ArrayList<>(at.operands());
    operands.replaceAll(
        operand ->
            operand instanceof IrValue.MetadataArgument argument
                    && argument.metadata() instanceof IrMetadata.Wrapped wrapped
                ? new IrValue.MetadataArgument(
                    new IrMetadata.Wrapped(change.apply(wrapped.value())))
                : change.apply(operand));
    IrInstruction changed = at.withOperands(operands);
    if (at.detail() instanceof IrDetail.Call call && !call.bundles().isEmpty()) {
      List<IrDetail.Bundle> bundles =
          call.bundles().stream()
              .map(
                  bundle ->
                      new IrDetail.Bundle(
                          bundle.tag(), bundle.operands().stream().map(change).toList()))
              .toList();
      return changed.withDetail(new IrDetail.Call(call.signature(), call.attributes(), bundles));
    }
    return changed;
  }

  static IrInstruction withOperand(IrInstruction at, int index, IrValue operand) {
    List<IrValue> operands = new ArrayList<>(at.operands());
    operands.set(index, operand);
    return at.withOperands(operands);
  }

  static IrInstruction withLine(IrInstruction at, int line) {
    return new IrInstruction(
        at.name(),
        at.opcode(),
        at.type(),
        at.operands(),
        at.labels(),
        at.flags(),
        at.detail(),
        at.metadata(),
        line);
  }

  static IrInstruction branch(String label) {
    return IrInstruction.of(null, IrOpcode.BR, IrType.Special.VOID, List.of())
        .withLabels(List.of(label));
  }

  static IrInstruction returning(List<IrValue> result) {
    return IrInstruction.of(null, IrOpcode.RET, IrType.Special.VOID, result);
  }

  /** The names that {@code at} reads. */
  static List<String> uses(IrInstruction at) {
    List<IrValue> operands = new ArrayList<>(at.operands());
    if (at.detail() instanceof IrDetail.Call call) {
      call.bundles().forEach(bundle -> operands.addAll(bundle.operands()));
    }
    List<String> names = new ArrayList<>();
    for (IrValue operand : operands) {
      IrValue value =
          operand instanceof IrValue.MetadataArgument argument
                  && argument.metadata() instanceof IrMetadata.Wrapped wrapped
              ? wrapped.value()
              : operand;
      if (value instanceof IrValue.Local local) {
        names.add(local.name());
      }
    }
    return names;
  }

  /** In the order of their first uses. */
  static Set<String> used(IrFunction function) {
    Set<String> used = new LinkedHashSet<>();
    function.instructions().forEach(at -> used.addAll(uses(at)));
    return used;
  }

  static Map<String, IrInstruction> definitions(IrFunction function) {
    Map<String, IrInstruction> byName = new HashMap<>();
    function
        .instructions()
        .filter(at -> at.name() != null)
        .forEach(at -> byName.put(at.name(), at));
    return byName;
  }

  /** Reads each value that {@code values} names from there, once. */
  static IrInstruction reading(IrInstruction at, Map<String, IrValue> values) {
    return mapOperands(
        at,
        value ->
            value instanceof IrValue.Local local
                ? values.getOrDefault(local.name(), value)
                : value);
  }

  /** Removes the definitions of the named values. A replacement may be replaced in turn. */
  static IrFunction replace(IrFunction function, Map<String, IrValue> replacements) {
    if (replacements.isEmpty()) {
      return function;
    }
    Map<String, IrValue> resolved = new HashMap<>(replacements);
    for (String name : replacements.keySet()) {
      Set<String> chain = new HashSet<>();
      IrValue end = new IrValue.Local(IrType.I1, name);
      while (end instanceof IrValue.Local local
          && resolved.containsKey(local.name())
          && chain.add(local.name())) {
        end = Objects.requireNonNull(resolved.get(local.name()));
      }
      for (String link : chain) {
        resolved.put(link, end);
      }
    }
    return flatMap(
        function,
        at -> resolved.containsKey(at.name()) ? List.of() : List.of(reading(at, resolved)));
  }

  /** Whether it has to stay when nothing reads its result. */
  static boolean hasEffect(IrInstruction at) {
    return switch (at.opcode()) {
      case ALLOCA -> false;
      case LOAD ->
          at.has(IrFlag.VOLATILE) || !((IrDetail.Access) at.detail()).orderings().isEmpty();
      case CALL ->
          at.name() == null
              || !IrIntrinsicCalls.isOne(at)
              || at.arguments().stream().anyMatch(each -> IrLiterals.holdsPointer(each.type()));
      default -> at.opcode().kind() == IrOpcode.Kind.MEMORY || isTerminator(at);
    };
  }

  static boolean isTerminator(IrInstruction at) {
    return at.opcode().kind() == IrOpcode.Kind.TERMINATOR;
  }

  static IrFunction withoutDeadCode(IrFunction function) {
    return keepingOnly(function, IrBodies::hasEffect);
  }

  /** The {@code wanted} instructions, and those that compute what they read. */
  static IrFunction keepingOnly(IrFunction function, Predicate<IrInstruction> wanted) {
    Map<String, IrInstruction> unread = definitions(function);
    Deque<IrInstruction> live =
        function.instructions().filter(wanted).collect(Collectors.toCollection(ArrayDeque::new));
    while (!live.isEmpty()) {
      for (String name : uses(live.remove())) {
        Optional.ofNullable(unread.remove(name)).ifPresent(live::add);
      }
    }
    return without(
        function, at -> (at.name() == null || unread.containsKey(at.name())) && !wanted.test(at));
  }
}
