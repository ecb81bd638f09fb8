package dev.miracle.fuzz.minimize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** A copy of a {@link Base} that edits change. */
final class Draft {
  final MachineFunction function;
  Input input;
  private final IdentityHashMap<Instruction, Instruction> twins = new IdentityHashMap<>();

  Draft(Base base) {
    function = base.function.copy();
    input = base.input;
    List<Instruction> copies = Functions.instructions(function);
    for (int i = 0; i < copies.size(); i++) {
      twins.put(base.instructions.get(i), copies.get(i));
    }
  }

  /** Changes the copy of {@code original}, unless an earlier edit has removed it. */
  void at(Instruction original, Consumer<Instruction> change) {
    Instruction twin = Objects.requireNonNull(twins.get(original));
    if (twin.isInBlock()) {
      change.accept(twin);
    }
  }

  VirtualRegister twin(VirtualRegister original) {
    return function.register(original.id());
  }

  Block entry() {
    return function.blocks().get(0);
  }

  /** A builder at the first place where the results of {@code definition} can be used. */
  static Builder after(Instruction definition) {
    Builder builder = new Builder(definition.block());
    return Functions.isPhi(definition)
        ? builder.at(definition.block(), definition.block().firstNonPhi())
        : builder.after(definition);
  }

  void replaceUses(VirtualRegister old, VirtualRegister replacement) {
    for (Instruction user : Functions.instructions(function)) {
      for (int i = user.defCount(); i < user.operandCount(); i++) {
        if (user.operand(i) == old) {
          user.setOperand(i, replacement);
        }
      }
    }
  }

  void setInput(RegisterValue value) {
    List<RegisterValue> registers = new ArrayList<>(input.registers());
    registers.add(value);
    input = new Input(registers, input.patches());
  }

  /** The argument registers that hold one value of {@code bits}, or each word of it. */
  List<PhysicalRegister> argumentRegisters(int bits) {
    return function.machine().argumentRegisters(Math.min(bits, wordBits()));
  }

  /** How many argument registers a value of {@code bits} takes. */
  int words(int bits) {
    return (bits + wordBits() - 1) / wordBits();
  }

  private int wordBits() {
    return function.machine().pointerType().bits();
  }

  /** The low bits of {@code value} as {@code type}, filled up with zeros. */
  static VirtualRegister convert(Builder builder, VirtualRegister value, Type type) {
    if (value.type() == type) {
      return value;
    }
    Type from = value.type();
    VirtualRegister bits =
        from.isScalar() ? value : builder.build(cast(from, G_PTRTOINT), scalar(from), value);
    VirtualRegister fitted = builder.resize(G_ZEXT, scalar(type), bits);
    return type.isScalar() ? fitted : builder.build(cast(type, G_INTTOPTR), type, fitted);
  }

  private static GenericOpcode cast(Type type, GenericOpcode pointerCast) {
    return type.isPointer() ? pointerCast : G_BITCAST;
  }

  private static Type scalar(Type type) {
    return Type.scalar(type.bits());
  }
}
