package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.FP;
import static dev.miracle.selector.aarch64.isa.Registers.GPR;
import static dev.miracle.selector.aarch64.isa.Registers.SP;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.LogicalImmediate;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;

/** Adds the prologue and the epilogues, and turns stack objects into offsets from SP. */
final class FrameLowering {
  private static final int ADD_IMMEDIATE_BITS = 12;
  private static final long ADD_IMMEDIATE_MASK = (1 << ADD_IMMEDIATE_BITS) - 1;
  private static final Immediate UXTX = Immediate.of(3 << 3);

  private static final long SAVED_GROUP_BYTES = 16;

  /** Neither an argument, nor restored or used by the epilogue. */
  private static final PhysicalRegister TAIL_CALLEE = Registers.X.get(17);

  private final Frame frame;
  private final List<List<PhysicalRegister>> saved;
  private final Builder builder;

  private FrameLowering(Frame frame, Block entry) {
    this.frame = frame;
    saved = frame.savedGroups();
    builder = new Builder(entry);
  }

  static void run(MachineFunction function) {
    Frame frame = new Frame(function);
    if (frame.isEmpty()) {
      return;
    }
    Block entry = entryWithoutPredecessors(function);
    FrameLowering lowering = new FrameLowering(frame, entry);
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        lowering.visit(instruction);
      }
    }
    lowering.builder.at(entry, entry.first());
    lowering.enter();
  }

  private static Block entryWithoutPredecessors(MachineFunction function) {
    Block first = function.blocks().get(0);
    for (Block block : function.blocks()) {
      if (block.successors().contains(first)) {
        Block entry = function.newBlock();
        entry.addSuccessor(first);
        function.blocks().add(0, entry);
        return entry;
      }
    }
    return first;
  }

  private void visit(Instruction instruction) {
    builder.before(instruction);
    Opcode opcode = instruction.opcode();
    if (opcode == TCRETURNri && instruction.operand(0) != TAIL_CALLEE) {
      builder.copy(TAIL_CALLEE, instruction.operand(0));
      instruction.setOperand(0, TAIL_CALLEE);
    }
    if (instruction.is(Trait.RETURN)) {
      leave();
    } else if (frame.isDynamic() && (opcode == ADJCALLSTACKDOWN || opcode == ADJCALLSTACKUP)) {
      long room = Frame.roomFor(instruction.immediate(0));
      add(SP, SP, opcode == ADJCALLSTACKDOWN ? -room : room);
    }
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof StackObject object) {
        locate(instruction, i, object);
      }
    }
  }

  private void locate(Instruction instruction, int operand, StackObject object) {
    if (object.isFixed()) {
      long offset = SAVED_GROUP_BYTES * saved.size() + object.offset();
      if (frame.usesFramePointer()) {
        resolve(instruction, operand, FP, offset);
      } else {
        resolve(instruction, operand, SP, frame.size() + offset);
      }
    } else if (!frame.isDynamic()) {
      resolve(instruction, operand, SP, frame.offset(object));
    } else if (frame.isRealigned()) {
      findBottom(frame.scratch());
      resolve(instruction, operand, frame.scratch(), frame.offset(object));
    } else {
      resolve(instruction, operand, FP, frame.offset(object) - frame.size());
    }
  }

  /** Sets {@code to} to where the objects of an over-aligned frame start. */
  private void findBottom(PhysicalRegister to) {
    add(frame.scratch(), FP, -frame.size());
    Immediate mask = Immediate.of(LogicalImmediate.encode(-frame.alignment(), 64));
    builder.insert(ANDXri, 1, to, frame.scratch(), mask);
  }

  private void enter() {
    for (List<PhysicalRegister> group : saved) {
      PhysicalRegister first = group.get(0);
      boolean general = first.bank() == GPR;
      if (group.size() == 2) {
        builder.insert(
            general ? STPXpre : STPDpre, 1, SP, first, group.get(1), SP, Immediate.of(-2));
      } else {
        builder.insert(general ? STRXpre : STRDpre, 1, SP, first, SP, Immediate.of(-16));
      }
    }
    if (frame.usesFramePointer()) {
      add(FP, SP, 0);
    }
    if (frame.isRealigned()) {
      findBottom(SP);
    } else {
      add(SP, SP, -frame.size());
    }
  }

  private void leave() {
    if (frame.usesFramePointer()) {
      add(SP, FP, 0);
    } else {
      add(SP, SP, frame.size());
    }
    for (int i = saved.size() - 1; i >= 0; i--) {
      List<PhysicalRegister> group = saved.get(i);
      PhysicalRegister first = group.get(0);
      boolean general = first.bank() == GPR;
      if (group.size() == 2) {
        builder.insert(
            general ? LDPXpost : LDPDpost, 3, SP, first, group.get(1), SP, Immediate.of(2));
      } else {
        builder.insert(general ? LDRXpost : LDRDpost, 2, SP, first, SP, Immediate.of(16));
      }
    }
  }

  private void resolve(Instruction instruction, int base, PhysicalRegister from, long offset) {
    if (instruction.opcode() == ADDXri) {
      long within = instruction.immediate(2) << instruction.immediate(3);
      add((PhysicalRegister) instruction.operand(0), from, offset + within);
      instruction.remove();
    } else if (foldOffset(instruction, base, offset)) {
      instruction.setOperand(base, from);
    } else {
      add(frame.scratch(), from, offset);
      instruction.setOperand(base, frame.scratch());
    }
  }

  /** Adds {@code offset} to the immediate that follows the base, if the sum fits there. */
  private static boolean foldOffset(Instruction access, int base, long offset) {
    if (!(access.opcode() instanceof AArch64Opcode opcode)
        || opcode.offsetScale() == 0
        || offset % opcode.offsetScale() != 0
        || !(opcode.operands().get(base + 1) instanceof ImmediateSpec field)) {
      return false;
    }
    long sum = access.immediate(base + 1) + offset / opcode.offsetScale();
    if (!field.accepts().test(sum)) {
      return false;
    }
    access.setOperand(base + 1, Immediate.of(sum));
    return true;
  }

  /** Sets {@code to} to {@code from + amount}; either may be SP. */
  private void add(PhysicalRegister to, PhysicalRegister from, long amount) {
    long high = Math.abs(amount) >> ADD_IMMEDIATE_BITS;
    long low = Math.abs(amount) & ADD_IMMEDIATE_MASK;
    if (high > ADD_IMMEDIATE_MASK) {
      if (from == frame.scratch()) {
        throw new UnsupportedException("a dynamic, over-aligned frame of more than 16 MiB");
      }
      Constants.load(builder, frame.scratch(), amount);
      builder.insert(ADDXrx64, 1, to, from, frame.scratch(), UXTX);
      return;
    }
    AArch64Opcode opcode = amount < 0 ? SUBXri : ADDXri;
    if (high != 0) {
      builder.insert(opcode, 1, to, from, Immediate.of(high), Immediate.of(ADD_IMMEDIATE_BITS));
    }
    PhysicalRegister partial = high == 0 ? from : to;
    if (low != 0 || partial != to) {
      builder.insert(opcode, 1, to, partial, Immediate.of(low), Immediate.of(0));
    }
  }
}
