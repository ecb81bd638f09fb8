package dev.miracle.fuzz.reduce.mir;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Views of a function that the model leaves out because the selector has no use for them. */
public final class FunctionViews {
  private FunctionViews() {}

  /** A function that only returns. */
  public static MachineFunction empty(Machine machine) {
    MachineFunction empty = new MachineFunction("empty", machine);
    empty.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    empty.addBlock().append(machine.newReturn(List.of()));
    return empty;
  }

  /** A snapshot, in layout order. */
  public static List<Instruction> instructions(MachineFunction function) {
    List<Instruction> all = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(all::add));
    return all;
  }

  /** How many instructions are neither copies nor returns. */
  public static int operations(MachineFunction function) {
    int count = 0;
    for (Instruction instruction : instructions(function)) {
      count += instruction.opcode() == GenericOpcode.COPY || instruction.is(Trait.RETURN) ? 0 : 1;
    }
    return count;
  }

  /** The virtual registers that {@code instruction} defines. */
  public static List<VirtualRegister> defs(Instruction instruction) {
    return virtuals(instruction, 0, instruction.defCount());
  }

  /** The virtual registers that {@code instruction} reads. */
  public static List<VirtualRegister> uses(Instruction instruction) {
    return virtuals(instruction, instruction.defCount(), instruction.operandCount());
  }

  private static List<VirtualRegister> virtuals(Instruction instruction, int from, int to) {
    List<VirtualRegister> found = new ArrayList<>();
    for (int i = from; i < to; i++) {
      VirtualRegister register = instruction.virtualAt(i);
      if (register != null) {
        found.add(register);
      }
    }
    return found;
  }

  /** A register of {@code owner} with the type, and the class or bank, of {@code model}. */
  static VirtualRegister registerLike(VirtualRegister model, MachineFunction owner) {
    VirtualRegister register = owner.newRegister(model.type());
    RegisterClass registerClass = model.registerClass();
    if (registerClass != null) {
      register.setRegisterClass(registerClass);
    } else if (model.bank() != null) {
      register.setBank(model.bank());
    } else if (owner.properties().contains(MachineFunction.Property.REG_BANK_SELECTED)) {
      register.setBank(owner.machine().argumentRegisters(Integer.SIZE).get(0).bank());
    }
    return register;
  }

  static boolean readsRegister(Instruction instruction) {
    return instruction.opcode() == GenericOpcode.COPY
        && instruction.operand(0) instanceof VirtualRegister
        && instruction.operand(1) instanceof PhysicalRegister;
  }

  static boolean writesRegister(Instruction instruction) {
    return instruction.opcode() == GenericOpcode.COPY
        && instruction.operand(0) instanceof PhysicalRegister;
  }

  /** The value that {@code phi} takes on the edge from {@code predecessor}. */
  static Operand incoming(Instruction phi, Block predecessor) {
    int at = 2;
    while (at + 2 < phi.explicitCount() && phi.operand(at) != predecessor) {
      at += 2;
    }
    return phi.operand(at - 1);
  }

  /** A copy of {@code original} that is in no block, with {@code mapping} of each operand. */
  static Instruction mapped(Instruction original, UnaryOperator<Operand> mapping) {
    Operand[] operands = new Operand[original.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = mapping.apply(original.operand(i));
    }
    Instruction copy =
        new Instruction(
            original.opcode(),
            original.defCount(),
            original.explicitCount(),
            operands,
            original.implicitDefs());
    copy.setFlags(original.flags());
    copy.setAccesses(original.accesses());
    return copy;
  }
}
