package dev.miracle.fuzz.generator;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.BitSet;
import java.util.Objects;

/**
 * The function being written. It tracks which values are doubtful, that is, may be poison or hold
 * undefined bits. Those must stay out of branches, addresses, divisors and hints.
 */
final class Draft {
  final MachineFunction function;
  final Builder builder;
  final Choices choices;
  final Mix mix;
  final Type pointerType;

  /** The scalar as wide as a pointer. */
  final Type wordType;

  private final BitSet doubtful = new BitSet();

  Draft(Machine machine, Choices choices, Mix mix) {
    this.choices = choices;
    this.mix = mix;
    function = new MachineFunction("f", machine);
    function.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    builder = new Builder(function.addBlock());
    pointerType = machine.pointerType();
    wordType = Type.scalar(pointerType.bits());
  }

  boolean isDoubtful(VirtualRegister value) {
    return doubtful.get(value.id());
  }

  VirtualRegister doubt(VirtualRegister value) {
    doubtful.set(value.id());
    return value;
  }

  /** Appends an instruction, whose results are doubtful if any of its uses is. */
  Instruction append(GenericOpcode opcode, int defCount, Operand... operands) {
    for (int use = defCount; use < operands.length; use++) {
      if (operands[use] instanceof VirtualRegister value && isDoubtful(value)) {
        for (int def = 0; def < defCount; def++) {
          doubt((VirtualRegister) operands[def]);
        }
      }
    }
    return builder.insert(opcode, defCount, operands);
  }

  VirtualRegister emit(GenericOpcode opcode, Type type, Operand... uses) {
    Operand[] operands = new Operand[uses.length + 1];
    operands[0] = function.newRegister(type);
    System.arraycopy(uses, 0, operands, 1, uses.length);
    return append(opcode, 1, operands).register(0);
  }

  VirtualRegister binary(GenericOpcode opcode, VirtualRegister left, Operand right) {
    return append(opcode, 1, function.newRegister(left.type()), left, right).register(0);
  }

  VirtualRegister withConstant(GenericOpcode opcode, VirtualRegister left, long right) {
    return binary(opcode, left, constant(left.type(), right));
  }

  VirtualRegister constant(Type type, long value) {
    return builder.constant(type, value);
  }

  /** The constant with {@code count} ones from bit {@code from} upwards. */
  VirtualRegister mask(Type type, int from, int count) {
    return emit(G_CONSTANT, type, Constants.mask(type.bits(), from, count));
  }

  VirtualRegister flagged(VirtualRegister value, int flags) {
    Objects.requireNonNull(value.definition()).setFlags(flags);
    return value;
  }

  /** {@code value} as {@code type}, through whatever casts that takes. */
  VirtualRegister convert(VirtualRegister value, Type type) {
    if (value.type() == type) {
      return value;
    } else if (value.type().isPointer()) {
      return convert(emit(G_PTRTOINT, wordType, value), type);
    } else if (type.isPointer()) {
      return emit(G_INTTOPTR, type, convert(value, wordType));
    }
    return emit(
        type.bits() < value.bits() ? G_TRUNC : choices.flip() ? G_ZEXT : G_SEXT, type, value);
  }
}
