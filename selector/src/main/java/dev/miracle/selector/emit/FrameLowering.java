package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Trait;
import java.util.function.Function;

/** Adds the prologue and the epilogues, and turns stack objects into offsets from SP or FP. */
public final class FrameLowering {
  private final Frame frame;
  private final FrameForms forms;
  private final Builder builder;
  private final PhysicalRegister sp;
  private final PhysicalRegister fp;

  private FrameLowering(Frame frame, FrameForms forms, Block entry) {
    this.frame = frame;
    this.forms = forms;
    builder = new Builder(entry);
    sp = frame.convention().stackPointer();
    fp = frame.convention().framePointer();
  }

  public static void run(
      MachineFunction function, StackConvention convention, Function<Frame, FrameForms> forms) {
    Frame frame = new Frame(function, convention);
    if (frame.isEmpty()) {
      return;
    }
    Block entry = entryWithoutPredecessors(function);
    FrameLowering lowering = new FrameLowering(frame, forms.apply(frame), entry);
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
    String name = instruction.opcode().name();
    if (instruction.is(Trait.RETURN)) {
      forms.prepareReturn(builder, instruction);
      leave();
    } else if (frame.isDynamic()
        && (name.equals(Frame.CALL_START) || name.equals(Frame.CALL_END))) {
      long room = frame.roomFor(instruction.immediate(0));
      forms.add(builder, sp, sp, name.equals(Frame.CALL_START) ? -room : room);
    }
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof StackObject object) {
        locate(instruction, i, object);
      }
    }
  }

  private void locate(Instruction instruction, int operand, StackObject object) {
    if (object.isFixed()) {
      long offset = forms.savedBytes() + object.offset();
      if (frame.usesFramePointer()) {
        resolve(instruction, operand, fp, offset);
      } else {
        resolve(instruction, operand, sp, frame.size() + offset);
      }
    } else if (!frame.isDynamic()) {
      resolve(instruction, operand, sp, frame.offset(object));
    } else if (frame.isRealigned()) {
      findBottom(frame.scratch());
      resolve(instruction, operand, frame.scratch(), frame.offset(object));
    } else {
      resolve(instruction, operand, fp, frame.offset(object) - frame.size());
    }
  }

  private void resolve(Instruction instruction, int base, PhysicalRegister from, long offset) {
    if (forms.isAddress(instruction)) {
      PhysicalRegister to = (PhysicalRegister) instruction.operand(0);
      forms.add(builder, to, from, offset + forms.displacement(instruction));
      instruction.remove();
    } else if (forms.addOffset(instruction, base, offset)) {
      instruction.setOperand(base, from);
    } else {
      forms.add(builder, frame.scratch(), from, offset);
      instruction.setOperand(base, frame.scratch());
    }
  }

  /** Sets {@code to} to where the objects of an over-aligned frame start. */
  private void findBottom(PhysicalRegister to) {
    forms.add(builder, frame.scratch(), fp, -frame.size());
    forms.roundDown(builder, to, frame.scratch(), frame.alignment());
  }

  private void enter() {
    forms.save(builder);
    if (frame.usesFramePointer()) {
      forms.add(builder, fp, sp, 0);
    }
    if (frame.isRealigned()) {
      findBottom(sp);
    } else {
      forms.add(builder, sp, sp, -frame.size());
    }
  }

  private void leave() {
    if (frame.usesFramePointer()) {
      forms.add(builder, sp, fp, 0);
    } else {
      forms.add(builder, sp, sp, frame.size());
    }
    forms.restore(builder);
  }
}
