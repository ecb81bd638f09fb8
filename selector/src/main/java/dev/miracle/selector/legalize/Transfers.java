package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;

/**
 * Where values meet physical registers and target instructions, and so cannot be in parts. Only
 * here do the transfer-only types reach the output.
 */
final class Transfers {
  private Transfers() {}

  /** Handles any instruction that is not generic. */
  static void visit(Emitter e, Instruction instruction) {
    if (instruction.opcode() == GenericOpcode.COPY && copy(e, instruction)) {
      return;
    }
    keep(e, instruction);
  }

  /** Appends an instruction that reads and writes whole values. */
  static void keep(Emitter e, Instruction instruction) {
    makeOperandsWhole(e, instruction);
    e.accept(instruction);
    for (int i = 0; i < instruction.defCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister def && isIllegal(e, def)) {
        unpack(e, def);
      }
    }
  }

  static void makeOperandsWhole(Emitter e, Instruction instruction) {
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister used && isIllegal(e, used)) {
        instruction.setOperand(i, whole(e, used));
      }
    }
  }

  /** Handles a plain load or store of a whole transfer-only type, and says whether it was one. */
  static boolean access(Emitter e, Instruction instruction) {
    if ((instruction.opcode() != G_LOAD && instruction.opcode() != G_STORE)
        || !e.types().isTransferOnly(instruction.type(0))
        || instruction.access().type().bits() != instruction.type(0).bits()
        || !e.legality().allowsWhole(instruction.access())) {
      return false;
    }
    VirtualRegister value = instruction.register(0);
    if (instruction.opcode() == G_LOAD) {
      // Load it both ways; the one that nothing reads is dead code.
      Instruction load = e.instruction(G_LOAD, value.type(), instruction.operand(1));
      load.setAccesses(instruction.accesses());
      e.accept(load);
      e.legalize(instruction);
      if (value.registerClass() == null) {
        e.values().entry(e.values().resolve(value)).whole = load.register(0);
      }
      return true;
    }
    VirtualRegister whole = e.values().entry(value).whole;
    if (whole == null || (e.parts(value).length == 1 && Definitions.of(whole, G_LOAD) != null)) {
      return false;
    }
    instruction.setOperand(0, whole);
    e.accept(instruction);
    return true;
  }

  /** Gives a register with a class a definition of its own, since its users rely on the class. */
  static void defineConstrained(Emitter e, VirtualRegister constrained, VirtualRegister value) {
    if (constrained.type().isVector()) {
      if (!e.types().holdsWhole(constrained.type())) {
        e.values().entry(constrained).replacement = value;
        return;
      }
    } else if (isIllegal(e, constrained)) {
      e.values().entry(constrained).parts = e.parts(value);
      if (!e.types().isTransferOnly(constrained.type())) {
        return;
      }
      e.values().entry(constrained).whole = constrained;
    }
    e.accept(Instruction.of(GenericOpcode.COPY, 1, constrained, whole(e, value)));
  }

  /** Returns false for a copy that must stay. */
  private static boolean copy(Emitter e, Instruction copy) {
    if (!(copy.operand(0) instanceof Register to) || !(copy.operand(1) instanceof Register from)) {
      return false;
    }
    if (to.type().isVector() || from.type().isVector()) {
      return copyVector(e, to, from);
    }
    if (from instanceof VirtualRegister source && source.type() != Type.NONE) {
      if (to instanceof VirtualRegister result && isRedundant(e, result, source)) {
        e.define(result, source);
        return true;
      }
      if (isIllegal(e, source) && to.bits() > 0) {
        copy.setOperand(1, e.resize(G_ANYEXT, Type.scalar(to.bits()), source));
      }
    } else if (to instanceof VirtualRegister result
        && isIllegal(e, result)
        && from.bits() > 0
        && from.bits() != result.bits()) {
      VirtualRegister sized = e.function().newRegister(Type.scalar(from.bits()));
      visit(e, Instruction.of(GenericOpcode.COPY, 1, sized, from));
      e.define(result, sized);
      return true;
    }
    return false;
  }

  /** A vector that no register of its size holds crosses as the integer of the same bits. */
  private static boolean copyVector(Emitter e, Register to, Register from) {
    if (to instanceof VirtualRegister result
        && from instanceof VirtualRegister source
        && result.type() != Type.NONE
        && source.type() != Type.NONE
        && to.bits() == from.bits()) {
      Type type = withLaneBits(result.type(), laneBits(result));
      VirtualRegister value = Bitcasts.reinterpret(e, type, Artifacts.toInteger(e, source));
      e.define(
          result, result.type().isPointer() ? e.emit(G_INTTOPTR, result.type(), value) : value);
      return true;
    }
    Type vector = from.type().isVector() ? from.type() : to.type();
    if (e.types().holdsWhole(vector) && (to.bits() == from.bits() || laneBits(vector) == 1)) {
      return false;
    }
    Type integer = Type.scalar(vector.bits());
    if (from instanceof VirtualRegister source && source.type() == vector) {
      visit(e, Instruction.of(GenericOpcode.COPY, 1, to, Bitcasts.reinterpret(e, integer, source)));
    } else {
      VirtualRegister bits = e.function().newRegister(integer);
      visit(e, Instruction.of(GenericOpcode.COPY, 1, bits, from));
      e.define((VirtualRegister) to, Bitcasts.reinterpret(e, vector, e.values().resolve(bits)));
    }
    return true;
  }

  private static boolean isRedundant(Emitter e, VirtualRegister result, VirtualRegister source) {
    return isIllegal(e, result)
        || (result.type() == source.type() && result.bank() == null && source.bank() == null);
  }

  private static VirtualRegister whole(Emitter e, VirtualRegister value) {
    if (value.type().isVector()) {
      if (!e.types().holdsWhole(value.type())) {
        throw noRegisterFor(value);
      }
      return Layouts.registers(e, value, value.type())[0];
    }
    VirtualRegister known = e.values().entry(value).whole;
    if (known != null) {
      return known;
    }
    VirtualRegister[] parts = e.parts(value);
    if (e.types().isTransferOnly(value.type())) {
      return e.accept(parts.length == 1 ? G_TRUNC : G_MERGE_VALUES, value.type(), parts);
    }
    if (parts.length > 1) {
      throw noRegisterFor(value);
    }
    return parts[0];
  }

  private static void unpack(Emitter e, VirtualRegister whole) {
    if (!e.types().holdsWhole(whole.type())) {
      throw noRegisterFor(whole);
    }
    if (whole.type().isVector()) {
      return;
    }
    Type partType = e.types().part(whole.bits());
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(whole.bits())];
    Operand[] operands = new Operand[parts.length + 1];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = e.function().newRegister(partType);
      operands[i] = parts[i];
    }
    operands[parts.length] = whole;
    if (parts.length == 1) {
      e.accept(Instruction.of(G_ANYEXT, 1, operands));
    } else {
      e.accept(Instruction.of(G_UNMERGE_VALUES, parts.length, operands));
      for (int i = 0; i < parts.length; i++) {
        e.values().entry(parts[i]).origin = new Values.Slice(whole, i * partType.bits());
      }
    }
    e.values().entry(whole).parts = parts;
    e.values().entry(whole).whole = whole;
  }

  private static boolean isIllegal(Emitter e, VirtualRegister register) {
    return e.types().isIllegal(register.type());
  }

  private static UnsupportedException noRegisterFor(VirtualRegister value) {
    return new UnsupportedException("type " + value.type() + " in a target's register");
  }
}
