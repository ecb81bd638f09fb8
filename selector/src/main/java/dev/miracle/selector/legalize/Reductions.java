package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_SMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_UMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FMAXIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FMINIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SEQ_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SEQ_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_SMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_UMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_VECREDUCE_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Combines the lanes of a vector: by halves while that is cheap, then natively or as scalars. */
final class Reductions {
  /** The operation that each reduction repeats. */
  static final Map<GenericOpcode, GenericOpcode> STEPS =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(G_VECREDUCE_ADD, G_ADD),
              Map.entry(G_VECREDUCE_MUL, G_MUL),
              Map.entry(G_VECREDUCE_AND, G_AND),
              Map.entry(G_VECREDUCE_OR, G_OR),
              Map.entry(G_VECREDUCE_XOR, G_XOR),
              Map.entry(G_VECREDUCE_SMIN, G_SMIN),
              Map.entry(G_VECREDUCE_SMAX, G_SMAX),
              Map.entry(G_VECREDUCE_UMIN, G_UMIN),
              Map.entry(G_VECREDUCE_UMAX, G_UMAX),
              Map.entry(G_VECREDUCE_FADD, G_FADD),
              Map.entry(G_VECREDUCE_FMUL, G_FMUL),
              Map.entry(G_VECREDUCE_FMIN, G_FMINNUM),
              Map.entry(G_VECREDUCE_FMAX, G_FMAXNUM),
              Map.entry(G_VECREDUCE_FMINIMUM, G_FMINIMUM),
              Map.entry(G_VECREDUCE_FMAXIMUM, G_FMAXIMUM),
              Map.entry(G_VECREDUCE_SEQ_FADD, G_FADD),
              Map.entry(G_VECREDUCE_SEQ_FMUL, G_FMUL)));

  private final Emitter e;
  private final GenericOpcode opcode;
  private final GenericOpcode step;

  private Reductions(Emitter e, GenericOpcode opcode) {
    this.e = e;
    this.opcode = opcode;
    step = Objects.requireNonNull(STEPS.get(opcode));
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
        switch (step) {
          case G_SMIN, G_SMAX -> G_SEXT;
          case G_UMIN, G_UMAX -> G_ZEXT;
          default -> G_ANYEXT;
        };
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
