package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Set;

/** Combines the lanes of a vector: by halves while that is cheap, then natively or as scalars. */
final class Reductions {
  static final Set<GenericOpcode> OPCODES = GenericOpcode.where(GenericOpcode::isReduction);

  private final Emitter e;
  private final GenericOpcode opcode;
  private final GenericOpcode step;

  private Reductions(Emitter e, GenericOpcode opcode) {
    this.e = e;
    this.opcode = opcode;
    step = opcode.base();
  }

  static void reduce(Emitter e, Instruction instruction) {
    Reductions reduction = new Reductions(e, (GenericOpcode) instruction.opcode());
    VirtualRegister first = instruction.register(1);
    VirtualRegister total =
        reduction.opcode.form() == Form.ORDERED_REDUCE
            ? reduction.inOrder(first, instruction.register(2), 0)
            : reduction.inAnyOrder(reduction.inFullLanes(first));
    e.finish(instruction, e.resize(G_ANYEXT, instruction.type(0), total));
  }

  private VirtualRegister inFullLanes(VirtualRegister vector) {
    Type held = vector.type().isVector() ? Layouts.currentType(e, vector) : null;
    Type home = held == null ? null : e.types().vectors().dataHome(vector.type());
    if (home == null || step.domain() == Domain.FLOAT) {
      return vector;
    }
    GenericOpcode kind =
        step.has(OpcodeFact.SIGNED)
            ? G_SEXT
            : step.has(OpcodeFact.IGNORES_HIGH_BITS) || step.computesWithFloats()
                ? G_ANYEXT
                : G_ZEXT;
    return e.resize(kind, withLaneBits(vector.type(), laneBits(home)), vector);
  }

  /** Works on powers of two of lanes, so that padding never takes part. */
  private VirtualRegister inAnyOrder(VirtualRegister vector) {
    Type type = vector.type();
    int lanes = type.lanes();
    if (lanes == 1 || Layouts.currentType(e, vector) == null) {
      return inOrder(Lanes.get(e, vector, 0), vector, 1);
    }
    if (e.types().vectors().holds(type) && e.types().partCount(laneBits(type)) == 1) {
      Instruction whole =
          e.instruction(
              opcode, e.types().part(laneBits(type)), Layouts.registers(e, vector, type)[0]);
      if (e.acceptIfListed(whole)) {
        return e.resize(G_ANYEXT, type.element(), whole.register(0));
      }
    }
    int head = Integer.highestOneBit(lanes - 1);
    if (lanes == 2 || !Splitting.supports(e, step, type)) {
      return inOrder(Lanes.get(e, vector, 0), vector, 1);
    }
    VirtualRegister low = Shuffles.slice(e, vector, 0, head);
    VirtualRegister high = Shuffles.slice(e, vector, head, lanes - head);
    return lanes == 2 * head && Layouts.currentType(e, high) != null
        ? inAnyOrder(e.binary(step, low, high))
        : e.binary(step, inAnyOrder(low), inAnyOrder(high));
  }

  private VirtualRegister inOrder(VirtualRegister start, VirtualRegister vector, int from) {
    VirtualRegister total = start;
    for (int i = from; i < vector.type().lanes(); i++) {
      total = e.binary(step, total, Lanes.get(e, vector, i));
    }
    return total;
  }
}
