package dev.miracle.fuzz.reduce;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_MERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;

import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How a value of any type travels in argument or result registers.
 *
 * @param part the type that each register holds
 * @param whole all the parts together, which the value is extended to
 */
record RegisterPassing(List<PhysicalRegister> registers, Type part, Type whole) {
  private static final int WIDEST_REGISTER = 128;

  /** The plainest way that uses none of the {@code taken} registers. */
  static Optional<RegisterPassing> of(
      Machine machine, Type type, boolean isFloat, Collection<PhysicalRegister> taken) {
    List<RegisterPassing> ways = new ArrayList<>();
    if (type.isVector()) {
      addVectorWays(machine, type, ways);
    } else if (isFloat) {
      ways.add(new RegisterPassing(machine.floatArgumentRegisters(type.bits()), type, type));
    }
    int bits = machine.pointerType().bits();
    List<PhysicalRegister> general = machine.argumentRegisters(Math.min(type.bits(), bits));
    Type word = Type.scalar(general.get(0).bits());
    if (type.isVector() && type.element().bits() <= bits) {
      List<PhysicalRegister> perLane = machine.argumentRegisters(type.element().bits());
      Type lane = Type.scalar(perLane.get(0).bits());
      ways.add(new RegisterPassing(perLane, lane, Type.vector(type.lanes(), lane)));
    }
    int words = (type.bits() + word.bits() - 1) / word.bits();
    ways.add(
        type.bits() == word.bits()
            ? new RegisterPassing(general, type, type)
            : new RegisterPassing(general, word, Type.scalar(words * word.bits())));
    return ways.stream().flatMap(way -> way.avoiding(taken).stream()).findFirst();
  }

  private static void addVectorWays(Machine machine, Type type, List<RegisterPassing> ways) {
    ways.add(new RegisterPassing(machine.floatArgumentRegisters(type.bits()), type, type));
    for (int bits = Long.SIZE; bits <= WIDEST_REGISTER; bits *= 2) {
      if (bits % type.lanes() == 0 && bits > type.bits()) {
        Type widened = Type.vector(type.lanes(), Type.scalar(bits / type.lanes()));
        ways.add(new RegisterPassing(machine.floatArgumentRegisters(bits), widened, widened));
      }
    }
    int lanes = WIDEST_REGISTER / type.element().bits();
    if (lanes > 1 && type.lanes() % lanes == 0) {
      Type slice = Type.vector(lanes, type.element());
      ways.add(new RegisterPassing(machine.floatArgumentRegisters(slice.bits()), slice, type));
    }
  }

  private Optional<RegisterPassing> avoiding(Collection<PhysicalRegister> taken) {
    int count = whole.bits() / part.bits();
    List<PhysicalRegister> free =
        registers.stream()
            .filter(register -> taken.stream().noneMatch(other -> overlap(register, other)))
            .limit(count)
            .toList();
    return free.size() < count
        ? Optional.empty()
        : Optional.of(new RegisterPassing(free, part, whole));
  }

  static boolean overlap(PhysicalRegister one, PhysicalRegister other) {
    return one.unit() == other.unit()
        && one.offset() < other.offset() + other.bits()
        && other.offset() < one.offset() + one.bits();
  }

  /** Whether floating-point instructions make or read {@code value}. */
  static boolean isFloat(VirtualRegister value, MachineFunction function) {
    return FunctionViews.instructions(function).stream()
        .filter(at -> at.opcode() instanceof GenericOpcode it && it.domain() == Domain.FLOAT)
        .anyMatch(
            at -> FunctionViews.defs(at).contains(value) || FunctionViews.uses(at).contains(value));
  }

  /** Reads a value of {@code type} on entry, and makes the input give it {@code bits}. */
  VirtualRegister receive(EditedCase draft, Type type, BigInteger bits) {
    Builder builder = new Builder(draft.entry()).at(draft.entry(), draft.entry().first());
    BigInteger content = whole.isVector() ? ValueConversions.relaned(bits, type, whole, 0) : bits;
    Operand[] parts = new Operand[registers.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = builder.build(COPY, part, registers.get(i));
      draft.setInput(RegisterValue.of(registers.get(i), content.shiftRight(i * part.bits())));
    }
    if (parts.length == 1) {
      return ValueConversions.convert(builder, (VirtualRegister) parts[0], type);
    }
    GenericOpcode vectorMerge = part.isVector() ? G_CONCAT_VECTORS : G_BUILD_VECTOR;
    GenericOpcode merge = whole.isVector() ? vectorMerge : G_MERGE_VALUES;
    return ValueConversions.convert(builder, builder.build(merge, whole, parts), type);
  }

  /** Writes {@code value} just before {@code exit}, which then returns it. */
  void send(VirtualRegister value, Instruction exit) {
    Builder builder = new Builder(exit.block()).before(exit);
    Operand[] operands = new Operand[registers.size() + 1];
    Arrays.fill(operands, ValueConversions.convert(builder, value, whole));
    if (registers.size() > 1) {
      for (int i = 0; i < registers.size(); i++) {
        operands[i] = builder.function().newRegister(part);
      }
      builder.insert(G_UNMERGE_VALUES, registers.size(), operands);
    }
    for (int i = 0; i < registers.size(); i++) {
      builder.copy(registers.get(i), operands[i]);
      exit.addImplicitUse(registers.get(i));
    }
  }
}
