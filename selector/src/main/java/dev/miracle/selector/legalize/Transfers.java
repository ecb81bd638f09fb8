package dev.miracle.selector.legalize;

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
    for (int i = instruction.defCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister used && isIllegal(e, used)) {
        instruction.setOperand(i, whole(e, used));
      }
    }
    e.accept(instruction);
    for (int i = 0; i < instruction.defCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister def && isIllegal(e, def)) {
        unpack(e, def);
      }
    }
  }

  /** Handles a plain load or store of a whole transfer-only type, and says whether it was one. */
  static boolean access(Emitter e, Instruction instruction) {
    if ((instruction.opcode() != G_LOAD && instruction.opcode() != G_STORE)
        || !e.types().isTransferOnly(instruction.type(0))
        || instruction.access().type().bits() != instruction.type(0).bits()
        || !instruction.access().isSimple()) {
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
    if (isIllegal(e, constrained)) {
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

  private static boolean isRedundant(Emitter e, VirtualRegister result, VirtualRegister source) {
    return isIllegal(e, result)
        || (result.type() == source.type() && result.bank() == null && source.bank() == null);
  }

  private static VirtualRegister whole(Emitter e, VirtualRegister value) {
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
    if (!e.types().isTransferOnly(whole.type())) {
      throw noRegisterFor(whole);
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
