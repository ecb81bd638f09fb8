package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The function's inputs: a few numbers and one pointer. Each is copied in on its first use. */
final class ArgumentGenerator {
  private static final int MOST_INTEGERS = 4;

  private final FunctionWriter writer;
  private final Machine machine;
  private final Block entry;
  private final int integerCount;
  private final List<VirtualRegister> floats = new ArrayList<>();
  private final @Nullable VirtualRegister[] byUnit;

  ArgumentGenerator(FunctionWriter writer) {
    this.writer = writer;
    machine = writer.function.machine();
    entry = writer.builder.block();
    integerCount = Math.min(MOST_INTEGERS, wordRegisters().size() - 1);
    byUnit = new VirtualRegister[machine.unitCount()];
  }

  private List<PhysicalRegister> wordRegisters() {
    return machine.argumentRegisters(writer.wordType.bits());
  }

  /** Points into the middle of the scratch memory, and is 16-byte aligned. */
  VirtualRegister pointer() {
    return read(wordRegisters().get(integerCount), writer.pointerType);
  }

  VirtualRegister any(Type type) {
    boolean isFloat =
        type.isVector()
            || writer.choices.chance(
                writer.profile.floats
                    ? FLOAT_REGISTER_ARGUMENT_AMONG_FLOATS
                    : FLOAT_REGISTER_ARGUMENT_AMONG_INTEGERS);
    return isFloat ? inFloatRegister(type) : inIntegerRegisters(type);
  }

  /** Where no such register has the width, integer registers stand in. */
  VirtualRegister inFloatRegister(Type type) {
    Type carrier = type.isVector() ? carrierOf(type) : Type.scalar(type.bits());
    List<PhysicalRegister> registers = machine.floatArgumentRegisters(carrier.bits());
    return registers.isEmpty()
        ? inIntegerRegisters(type)
        : writer.convert(readOneOf(registers, carrier), type);
  }

  /** A vector that fills a register, if possible with as many lanes. */
  private Type carrierOf(Type vector) {
    int lanes = Math.min(Integer.highestOneBit(2 * vector.lanes() - 1), 16);
    boolean isShort =
        writer.profile.targetProfile.hasShortVectors() && vector.bits() <= 64 && lanes <= 8;
    return Type.vector(lanes, Type.scalar((isShort ? 64 : 128) / lanes));
  }

  /** Each unit of storage is read as one type, so that the inputs can suit that type. */
  private VirtualRegister readOneOf(List<PhysicalRegister> registers, Type type) {
    int skipped = writer.choices.below(3);
    VirtualRegister fitting = null;
    for (VirtualRegister earlier : floats) {
      if (earlier.type() == type && skipped-- >= 0) {
        fitting = earlier;
      }
    }
    for (int i = writer.choices.below(2); skipped >= 0 && i < registers.size(); i++) {
      if (byUnit[registers.get(i).unit()] == null) {
        floats.add(read(registers.get(i), type));
        return floats.get(floats.size() - 1);
      }
    }
    return fitting == null ? floats.get(writer.choices.below(floats.size())) : fitting;
  }

  private VirtualRegister inIntegerRegisters(Type type) {
    int index = writer.choices.below(integerCount);
    int word = writer.wordType.bits();
    if (type.bits() <= word) {
      return writer.convert(read(machine.argumentRegisters(type.bits()).get(index)), type);
    }
    Operand[] parts = new Operand[(type.bits() + word - 1) / word];
    for (int i = 0; i < parts.length; i++) {
      parts[i] =
          writer.convert(read(wordRegisters().get((index + i) % integerCount)), writer.wordType);
    }
    return writer.convert(
        writer.emit(G_MERGE_VALUES, Type.scalar(parts.length * word), parts), type);
  }

  private VirtualRegister read(PhysicalRegister register) {
    return read(register, Type.scalar(register.bits()));
  }

  /** Where an alias of the register has been read already, that value is the answer. */
  private VirtualRegister read(PhysicalRegister register, Type type) {
    VirtualRegister value = byUnit[register.unit()];
    if (value == null) {
      entry.liveIns().add(register);
      value = new Builder(entry).at(entry, entry.first()).build(COPY, type, register);
      byUnit[register.unit()] = value;
    }
    return value;
  }
}
