package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_MERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;

import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.target.abi.CallingConvention;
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
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Writes the copies that bring a value out of argument registers, or into result registers. */
final class RegisterPassing {
  private final List<PhysicalRegister> registers;
  private final Type part;
  private final Type whole;

  private RegisterPassing(CallingConvention.Location location) {
    registers = location.registers();
    part = location.part();
    whole = location.whole();
  }

  /** The plainest way that uses none of the {@code taken} registers. */
  static Optional<RegisterPassing> of(
      Machine machine, Type type, boolean isFloat, Collection<PhysicalRegister> taken) {
    return new CallingConvention(machine, taken).takeAny(type, isFloat).map(RegisterPassing::new);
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
