package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives each part of a phi a phi of its own, whose operands are filled in after the last block. */
final class Phis {
  private record Pending(Instruction phi, int part) {}

  private final Emitter e;
  private final List<Pending> pending = new ArrayList<>();

  Phis(Emitter e) {
    this.e = e;
  }

  void split(Instruction phi) {
    VirtualRegister result = phi.register(0);
    if (!e.types().isIllegal(result.type())) {
      add(phi, result, 0);
      return;
    }
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(result.bits())];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = e.function().newRegister(e.types().part(result.bits()));
      add(phi, parts[i], i);
    }
    e.values().entry(result).parts = parts;
  }

  void connect() {
    for (Pending next : pending) {
      Instruction phi = next.phi();
      for (int i = 1; i < phi.operandCount(); i += 2) {
        Operand incoming = e.values().resolveOperand(phi.operand(i));
        phi.setOperand(
            i, incoming instanceof VirtualRegister value ? e.parts(value)[next.part()] : incoming);
        phi.setOperand(i + 1, e.cursor().exitOf((Block) phi.operand(i + 1)));
      }
    }
  }

  private void add(Instruction original, VirtualRegister result, int part) {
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
    pending.add(new Pending(phi, part));
  }
}
