package dev.miracle.selector.rules;

import dev.miracle.selector.analysis.KnownBits;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands at each {@link Place} under the instruction being matched. */
final class Match implements RuleFunction.Context {
  private final MachineFunction function;
  private @Nullable Instruction[] instructions = new Instruction[64];
  private int[] lookedUpAt = new int[64];
  private int round;
  private @Nullable KnownBits knownBits;

  Match(MachineFunction function) {
    this.function = function;
  }

  void start(Instruction root) {
    lookedUpAt[0] = ++round;
    instructions[0] = root;
  }

  Instruction root() {
    return Objects.requireNonNull(instructions[0]);
  }

  /** The instruction at {@code place}, behind any copies and hints. */
  @Nullable Instruction find(Place place) {
    int id = place.id();
    if (id >= lookedUpAt.length) {
      lookedUpAt = Arrays.copyOf(lookedUpAt, 2 * id);
      instructions = Arrays.copyOf(instructions, 2 * id);
    }
    if (lookedUpAt[id] != round) {
      lookedUpAt[id] = round;
      instructions[id] = null;
      if (operand(place) instanceof VirtualRegister register) {
        VirtualRegister source = Definitions.source(register);
        Instruction definition = source.definition();
        // A nested pattern stands for its instruction's first result.
        instructions[id] =
            definition != null && definition.operand(0) == source ? definition : null;
      }
    }
    return instructions[id];
  }

  @Nullable Opcode opcode(Place place) {
    Instruction found = find(place);
    return found == null ? null : found.opcode();
  }

  /** The instruction at a place whose opcode was tested. */
  Instruction instruction(Place place) {
    return Objects.requireNonNull(find(place));
  }

  Operand operand(Place place) {
    return instruction(place.parent()).operand(place.index());
  }

  VirtualRegister register(Place place) {
    return (VirtualRegister) operand(place);
  }

  IntConstant constant(Place place) {
    return (IntConstant) instruction(place).operand(1);
  }

  @Override
  public VirtualRegister register(long id) {
    return function.register((int) id);
  }

  @Override
  public KnownBits knownBits() {
    if (knownBits == null) {
      knownBits = new KnownBits();
    }
    return knownBits;
  }
}
