package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes each register an integer or a float, and puts a {@code G_BITCAST} where a value is used as
 * the other. Instructions that only move bits follow their operands, else their users.
 */
final class KindInference {
  private record Cast(VirtualRegister value, NumberKind kind) {}

  private final MachineFunction function;
  private final Map<Instruction, OperandKinds> instructions = new LinkedHashMap<>();

  /** Disjoint sets of the registers that have one kind, which the root of each set holds. */
  private final int[] parents;

  private final @Nullable NumberKind[] kinds;

  private final Map<Cast, VirtualRegister> casts = new HashMap<>();
  private final Map<VirtualRegister, NumberKind> kindsOfCasts = new HashMap<>();

  private KindInference(MachineFunction function) {
    this.function = function;
    parents = IntStream.range(0, function.registerCount()).toArray();
    kinds = new NumberKind[parents.length];
    for (Block block : function.blocks()) {
      block.forEach(instruction -> instructions.put(instruction, OperandKinds.of(instruction)));
    }
  }

  /** Adds the casts to {@code function}, and returns the kind of each of its registers. */
  static Function<VirtualRegister, NumberKind> apply(MachineFunction function) {
    KindInference inference = new KindInference(function);
    inference.instructions.forEach((at, wanted) -> inference.fix(at, wanted, 0, at.defCount()));
    inference.instructions.forEach(inference::tie);
    inference.instructions.forEach(
        (at, wanted) -> inference.fix(at, wanted, at.defCount(), at.operandCount()));
    inference.instructions.forEach(inference::castUses);
    return inference::kindOf;
  }

  /** The first demand on a set wins. */
  private void fix(Instruction instruction, OperandKinds wanted, int from, int to) {
    for (int i = from; i < to; i++) {
      NumberKind kind = wanted.fixed().get(i);
      if (kind != null && kinds[root(instruction.register(i))] == null) {
        kinds[root(instruction.register(i))] = kind;
      }
    }
  }

  private void tie(Instruction instruction, OperandKinds wanted) {
    for (int i : wanted.tied()) {
      int first = root(instruction.register(wanted.tied().get(0)));
      int other = root(instruction.register(i));
      if (kinds[first] == null) {
        parents[first] = other;
      } else if (kinds[other] == null || kinds[other] == kinds[first]) {
        parents[other] = first;
      }
    }
  }

  private int root(VirtualRegister register) {
    int id = register.id();
    while (parents[id] != id) {
      parents[id] = parents[parents[id]];
      id = parents[id];
    }
    return id;
  }

  private NumberKind kindOf(VirtualRegister register) {
    NumberKind kind =
        register.id() < parents.length ? kinds[root(register)] : kindsOfCasts.get(register);
    return kind == null ? NumberKind.INTEGER : kind;
  }

  private void castUses(Instruction instruction, OperandKinds wanted) {
    List<Integer> tied = wanted.tied();
    NumberKind shared = tied.isEmpty() ? null : kindOf(instruction.register(tied.get(0)));
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      NumberKind kind = wanted.fixed().get(i);
      kind = kind == null && tied.contains(i) ? shared : kind;
      if (kind != null && conflict(kind, kindOf(instruction.register(i)))) {
        instruction.setOperand(i, cast(instruction.register(i), kind));
      }
    }
    // The parser has made copies of the casts that the source had.
    if (instruction.opcode() == GenericOpcode.COPY
        && instruction.explicitCount() == 2
        && instruction.operand(0) instanceof VirtualRegister to
        && instruction.operand(1) instanceof VirtualRegister from
        && to.type() == from.type()
        && NumberKind.INTEGER.fits(to.type())
        && conflict(kindOf(to), kindOf(from))) {
      instruction.setOpcode(GenericOpcode.G_BITCAST);
    }
  }

  private static boolean conflict(NumberKind one, NumberKind other) {
    return one != other && one != NumberKind.ANY && other != NumberKind.ANY;
  }

  private VirtualRegister cast(VirtualRegister value, NumberKind kind) {
    Instruction definition = value.definition();
    if (definition == null) {
      return value;
    }
    return casts.computeIfAbsent(
        new Cast(value, kind),
        unused -> {
          VirtualRegister cast = function.newRegister(value.type());
          cast.setBank(value.bank());
          kindsOfCasts.put(cast, kind);
          Instruction next = definition.next();
          while (next != null && (next.isPhi() || readsPhysical(next))) {
            next = next.next();
          }
          Block block = definition.block();
          new Builder(block).at(block, next).insert(GenericOpcode.G_BITCAST, 1, cast, value);
          return cast;
        });
  }

  /** The copies of arguments and of a call's results stay together. */
  private static boolean readsPhysical(Instruction instruction) {
    return instruction.opcode() == GenericOpcode.COPY
        && instruction.explicitCount() == 2
        && instruction.operand(1) instanceof PhysicalRegister;
  }
}
