package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a function uses its values. Some results have many right values that share one property, and
 * any of them will do where nothing else of it is seen.
 */
final class ValueUses {
  static final String PARTIAL_SUM = "llvm.vector.partial.reduce.add";

  private final Map<String, IrInstruction> definitions = new HashMap<>();
  private final Map<String, List<IrInstruction>> users = new HashMap<>();
  private final Set<String> seenByLane = new HashSet<>();

  ValueUses(IrFunction function) {
    Deque<String> seen = new ArrayDeque<>();
    function
        .instructions()
        .forEach(
            instruction -> {
              if (instruction.name() != null) {
                definitions.put(instruction.name(), instruction);
              }
              locals(instruction)
                  .forEach(
                      name ->
                          users
                              .computeIfAbsent(name, unused -> new ArrayList<>())
                              .add(instruction));
              if (!keepsSum(instruction)
                  && !OperationTable.keyOf(instruction).equals("llvm.vector.reduce.add")) {
                locals(instruction).forEach(seen::add);
              }
            });
    while (!seen.isEmpty()) {
      String name = seen.poll();
      IrInstruction definition = definitions.get(name);
      if (seenByLane.add(name) && definition != null) {
        locals(definition).filter(unused -> keepsSum(definition)).forEach(seen::add);
      }
    }
  }

  private static Stream<String> locals(IrInstruction instruction) {
    return instruction.operands().stream()
        .filter(IrValue.Local.class::isInstance)
        .map(local -> ((IrValue.Local) local).name());
  }

  /** Whether the sum of the result's lanes depends only on the sums of its operands. */
  private static boolean keepsSum(IrInstruction instruction) {
    return switch (OperationTable.keyOf(instruction)) {
      case "add", "sub" -> instruction.flags().isEmpty();
      case "phi", PARTIAL_SUM -> true;
      default -> false;
    };
  }

  boolean isOnlySummed(IrInstruction definition) {
    return !seenByLane.contains(definition.name());
  }

  /** Whether each use compares the result with zero, by a predicate that is {@code allowed}. */
  boolean isOnlyComparedWithZero(
      IrInstruction definition, java.util.function.Predicate<String> allowed) {
    return users.getOrDefault(definition.name(), List.of()).stream()
        .allMatch(
            user ->
                user.opcode() == IrOpcode.ICMP
                    && user.detail() instanceof IrDetail.Predicate predicate
                    && allowed.test(predicate.name())
                    && user.operands().stream()
                        .map(ConstantLowering::integer)
                        .anyMatch(BigInteger.ZERO::equals));
  }

  /** Whether {@code llvm.lifetime.start} is called on the result, or on a cast of it. */
  boolean startsLifetime(IrInstruction allocation) {
    Deque<IrInstruction> pending = new ArrayDeque<>(List.of(allocation));
    Set<IrInstruction> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!pending.isEmpty()) {
      for (IrInstruction user : users.getOrDefault(pending.poll().name(), List.of())) {
        if (OperationTable.keyOf(user).equals("llvm.lifetime.start")) {
          return true;
        }
        if ((user.opcode() == IrOpcode.BITCAST || user.opcode() == IrOpcode.GETELEMENTPTR)
            && visited.add(user)) {
          pending.add(user);
        }
      }
    }
    return false;
  }
}
