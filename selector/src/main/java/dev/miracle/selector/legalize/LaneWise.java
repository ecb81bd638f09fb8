package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SELECT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.Type.S1;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the way for an operation that treats each lane apart: in registers as it is, with wider
 * lanes, through other vector operations, or one lane at a time.
 */
final class LaneWise {
  private LaneWise() {}

  static void legalize(Emitter e, Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    if (opcode == G_SELECT && !instruction.type(1).isVector()) {
      instruction.setOperand(
          1, Lanes.splat(e, withLaneBits(instruction.type(0), 1), e.stable(instruction, 1)));
    }
    int typeIndex = computedTypeIndex(opcode);
    Type type = Rule.typeAt(instruction, typeIndex);
    Type register = type.lanes() > 1 ? e.types().vectors().dataHome(type) : null;
    if (register == null) {
      scalarize(e, instruction);
    } else if (opcode.domain() == Domain.FLOAT) {
      if (!Splitting.apply(e, instruction)) {
        Expansions.LOWERINGS.apply(e, instruction);
      }
    } else if (laneBits(type) == laneBits(register)) {
      inRegisters(e, instruction, type);
    } else if (laneBits(type) > 1 || !Splitting.apply(e, instruction)) {
      // Booleans are cheapest in the lanes that their comparison left them in.
      Type inHand = laneBits(type) == 1 ? registersInHand(e, instruction) : null;
      int bits = laneBits(inHand != null && laneBits(inHand) > 1 ? inHand : register);
      inWiderLanes(e, instruction, typeIndex, withLaneBits(type, bits));
    }
  }

  /** The type of the registers that hold the first operand to have any. */
  static @Nullable Type registersInHand(Emitter e, Instruction instruction) {
    Type found = null;
    for (int i = instruction.defCount(); found == null && i < instruction.operandCount(); i++) {
      if (Vectors.isVector(instruction.operand(i))) {
        found = Layouts.currentType(e, instruction.register(i));
      }
    }
    return found;
  }

  private static int computedTypeIndex(GenericOpcode opcode) {
    return switch (opcode.form()) {
      case COUNT, COMPARE, FLOAT_COMPARE, THREE_WAY, TRUNCATE, CONVERT_WITH_IMMEDIATE -> 1;
      default -> 0;
    };
  }

  private static void inRegisters(Emitter e, Instruction instruction, Type type) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    if (form == Form.COUNT && instruction.type(0) != type) {
      e.finish(instruction, e.unary((GenericOpcode) instruction.opcode(), instruction.register(1)));
      return;
    }
    if (form == Form.SHIFT || form == Form.FUNNEL_SHIFT) {
      int last = instruction.operandCount() - 1;
      VirtualRegister amount = instruction.register(last);
      if (!amount.type().isVector()) {
        amount = Lanes.splat(e, withLaneBits(type, amount.bits()), amount);
      }
      instruction.setOperand(last, e.resize(G_ZEXT, type, amount));
    }
    if (!Splitting.apply(e, instruction) && !VectorLowerings.apply(e, instruction, type)) {
      scalarize(e, instruction);
    }
  }

  private static void inWiderLanes(Emitter e, Instruction instruction, int typeIndex, Type wide) {
    if (Widening.suitsVectors(instruction) && Splitting.supports(e, G_ADD, wide)) {
      Widening.widen(e, instruction, typeIndex, wide);
    } else if (!VectorLowerings.apply(e, instruction, wide)) {
      scalarize(e, instruction);
    }
  }

  static void scalarize(Emitter e, Instruction whole) {
    int defs = whole.defCount();
    VirtualRegister[][] results = new VirtualRegister[defs][whole.type(0).lanes()];
    for (int lane = 0; lane < results[0].length; lane++) {
      Operand[] operands = new Operand[whole.operandCount()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = scalarOperand(e, whole, i, lane);
      }
      for (int i = 0; i < defs; i++) {
        results[i][lane] = (VirtualRegister) operands[i];
      }
      Instruction scalar = Instruction.of(whole.opcode(), defs, operands);
      scalar.setFlags(whole.flags());
      e.legalize(scalar);
    }
    for (int i = 0; i < defs; i++) {
      VirtualRegister[] lanes = results[i];
      Type type = withLaneBits(whole.type(i), lanes[0].bits());
      e.define(whole.register(i), Lanes.generate(e, type, lane -> e.values().resolve(lanes[lane])));
    }
  }

  private static Operand scalarOperand(Emitter e, Instruction whole, int index, int lane) {
    if (!Vectors.isVector(whole.operand(index))) {
      return whole.operand(index);
    }
    Type type = isBoolean(whole, index) ? S1 : whole.type(index).element();
    return index < whole.defCount()
        ? e.function().newRegister(type)
        : e.resize(G_ANYEXT, type, Lanes.get(e, whole.register(index), lane));
  }

  /** True is -1 in a lane but 1 in a scalar, so only one bit of a boolean carries over. */
  private static boolean isBoolean(Instruction instruction, int operand) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    return switch (form) {
      case COMPARE, FLOAT_COMPARE, CONVERT_WITH_IMMEDIATE -> operand == 0;
      case SELECT, OVERFLOW, CARRY -> form.typeIndex(operand) == 1;
      default -> false;
    };
  }
}
