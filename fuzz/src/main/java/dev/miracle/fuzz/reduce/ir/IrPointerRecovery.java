package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Gives lifted IR, which computes addresses as integers, pointer arguments and {@code
 * getelementptr}. Without those, no combine sees an addressing mode.
 */
final class IrPointerRecovery {
  private static final String PREFIX = "pointer.";

  private IrPointerRecovery() {}

  /** {@code pointer} is the type of a pointer to bytes. */
  static IrDraft of(IrDraft draft, IrType.Pointer pointer) {
    IrType word = new IrType.Int(draft.layout().pointerBits());
    Map<String, IrValue> arguments = new HashMap<>(draft.arguments());
    draft.arguments().forEach((name, value) -> arguments.put(PREFIX + name, value));
    return draft
        .edit(draft.root(), root -> withPointers(root, addresses(root, word), pointer))
        .withArguments(arguments);
  }

  /** The integers that become pointers, and the first operands of the sums among them. */
  private static Set<String> addresses(IrFunction function, IrType word) {
    Map<String, IrInstruction> definitions = IrBodies.definitions(function);
    Set<String> addresses = new HashSet<>();
    for (IrInstruction cast :
        function.instructions().filter(at -> at.opcode() == IrOpcode.INTTOPTR).toList()) {
      IrValue value = cast.operand(0);
      while (value instanceof IrValue.Local local
          && local.type().equals(word)
          && addresses.add(local.name())) {
        IrInstruction sum = definitions.get(local.name());
        value = sum != null && sum.opcode() == IrOpcode.ADD ? sum.operand(0) : value;
      }
    }
    // So are the sums that start from an address, although nothing is read there.
    function
        .instructions()
        .filter(
            at ->
                at.opcode() == IrOpcode.ADD
                    && at.operand(0) instanceof IrValue.Local base
                    && addresses.contains(base.name()))
        .forEach(at -> addresses.add(at.name()));
    return addresses;
  }

  /** Each address gets a pointer beside it. What is then unused goes as dead code. */
  private static IrFunction withPointers(
      IrFunction function, Set<String> addresses, IrType.Pointer pointer) {
    UnaryOperator<IrValue> beside =
        value -> new IrValue.Local(pointer, PREFIX + ((IrValue.Local) value).name());
    Predicate<IrValue> isAddress =
        value -> value instanceof IrValue.Local local && addresses.contains(local.name());
    List<IrHeads.Parameter> parameters = new ArrayList<>();
    List<IrInstruction> first = new ArrayList<>();
    for (IrHeads.Parameter old : IrHeads.parameters(function)) {
      boolean changes = isAddress.test(old.value());
      parameters.add(
          changes
              ? new IrHeads.Parameter((IrValue.Local) beside.apply(old.value()), List.of())
              : old);
      if (changes) {
        first.add(cast(IrOpcode.PTRTOINT, beside.apply(old.value()), old.value()));
      }
    }
    Map<String, IrValue> same = new HashMap<>();
    IrFunction body =
        IrBodies.flatMap(
            function,
            at -> {
              if (at.opcode() == IrOpcode.INTTOPTR && isAddress.test(at.operand(0))) {
                if (at.type().equals(pointer)) {
                  same.put(at.name(), beside.apply(at.operand(0)));
                }
                return List.of(cast(IrOpcode.BITCAST, beside.apply(at.operand(0)), at.result()));
              } else if (at.name() == null || !isAddress.test(at.result())) {
                return List.of(at);
              }
              IrValue.Local own = (IrValue.Local) beside.apply(at.result());
              if (at.opcode() == IrOpcode.ADD && isAddress.test(at.operand(0))) {
                IrInstruction offset =
                    IrInstruction.of(
                            own.name(),
                            IrOpcode.GETELEMENTPTR,
                            pointer,
                            List.of(beside.apply(at.operand(0)), at.operand(1)))
                        .withDetail(new IrDetail.SourceType(IrType.I8));
                return List.of(offset, cast(IrOpcode.PTRTOINT, own, at.result()));
              }
              return List.of(
                  at,
                  at.opcode() == IrOpcode.PTRTOINT
                      ? cast(IrOpcode.BITCAST, at.operand(0), own)
                      : cast(IrOpcode.INTTOPTR, at.result(), own));
            });
    return IrHeads.withParameters(
        IrBodies.startingWith(IrBodies.replace(body, same), first), parameters);
  }

  private static IrInstruction cast(IrOpcode opcode, IrValue value, IrValue.Local result) {
    return IrInstruction.of(result.name(), opcode, result.type(), List.of(value));
  }
}
