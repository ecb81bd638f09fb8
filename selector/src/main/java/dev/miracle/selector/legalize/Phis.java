package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives each part of a phi a phi of its own, whose operands are filled in after the last block. */
final class Phis {
  /** The phis of one value's parts, which still name the whole incoming values. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Pending(Instruction[] phis) {}

  private final Emitter e;
  private final List<Pending> pending = new ArrayList<>();

  Phis(Emitter e) {
    this.e = e;
  }

  void split(Instruction phi) {
    VirtualRegister result = phi.register(0);
    VirtualRegister[] parts = result.type().isVector() ? splitVector(result) : splitScalar(result);
    Instruction[] phis = new Instruction[parts.length];
    for (int i = 0; i < parts.length; i++) {
      phis[i] = add(phi, parts[i]);
    }
    pending.add(new Pending(phis));
  }

  private VirtualRegister[] splitScalar(VirtualRegister result) {
    if (!e.types().isIllegal(result.type())) {
      return new VirtualRegister[] {result};
    }
    VirtualRegister[] parts =
        newRegisters(e.types().partCount(result.bits()), e.types().part(result.bits()));
    e.values().entry(result).parts = parts;
    return parts;
  }

  private VirtualRegister[] splitVector(VirtualRegister result) {
    Type type = result.type();
    Type home = e.types().vectors().home(type);
    if (e.types().holdsWhole(type)) {
      return new VirtualRegister[] {result};
    }
    if (home != null) {
      VirtualRegister[] registers = newRegisters(Layouts.count(type, home), home);
      e.values().entry(result).parts = registers;
      return registers;
    }
    VirtualRegister[] lanes = newRegisters(type.lanes(), type.element());
    e.values().entry(result).lanes = lanes;
    return Arrays.stream(lanes)
        .map(this::splitScalar)
        .flatMap(Arrays::stream)
        .toArray(VirtualRegister[]::new);
  }

  private VirtualRegister[] newRegisters(int count, Type type) {
    VirtualRegister[] registers = new VirtualRegister[count];
    Arrays.setAll(registers, i -> e.function().newRegister(type));
    return registers;
  }

  void connect() {
    for (Pending next : pending) {
      Instruction first = next.phis()[0];
      for (int i = 1; i < first.operandCount(); i += 2) {
        Block predecessor = e.cursor().exitOf((Block) first.operand(i + 1));
        Operand[] parts =
            incomingParts(next, e.values().resolveOperand(first.operand(i)), predecessor);
        for (int part = 0; part < next.phis().length; part++) {
          next.phis()[part].setOperand(i, parts[part]);
          next.phis()[part].setOperand(i + 1, predecessor);
        }
      }
    }
  }

  private Operand[] incomingParts(Pending phi, Operand incoming, Block predecessor) {
    if (!(incoming instanceof VirtualRegister value)) {
      return new Operand[] {incoming};
    }
    if (!value.type().isVector()) {
      return e.parts(value);
    }
    e.cursor().reopen(predecessor);
    Type part = phi.phis()[0].type(0);
    if (part.isVector() || part == Type.NONE) {
      return Layouts.registers(e, value, part.isVector() ? part : value.type());
    }
    return Arrays.stream(Lanes.all(e, value))
        .map(e::parts)
        .flatMap(Arrays::stream)
        .toArray(Operand[]::new);
  }

  private Instruction add(Instruction original, VirtualRegister result) {
    Operand[] operands = new Operand[original.operandCount()];
    int count = 0;
    operands[count++] = result;
    for (int i = 1; i < operands.length; i += 2) {
      if (e.cursor().isReachable((Block) original.operand(i + 1))) {
        operands[count++] = original.operand(i);
        operands[count++] = original.operand(i + 1);
      }
    }
    Instruction phi = Instruction.of(original.opcode(), 1, Arrays.copyOf(operands, count));
    e.cursor().append(phi);
    return phi;
  }
}
