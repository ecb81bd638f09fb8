package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.ShuffleMask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Edits that keep every instruction: flags, constants, register numbers and the input. */
final class DetailEdits {
  private DetailEdits() {}

  static List<Edit> of(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();
    edits.add(DetailEdits::clearStageAndBanks);
    edits.add(edited -> reassignRegisters(edited, /* keepsBanks= */ false));
    edits.add(edited -> reassignRegisters(edited, /* keepsBanks= */ true));
    for (Instruction instruction : base.instructions) {
      for (Flag flag : Flag.values()) {
        if (instruction.has(flag)) {
          edits.add(edited -> edited.at(instruction, at -> at.setFlags(at.flags() & ~flag.mask())));
        }
      }
      if (!instruction.accesses().isEmpty()) {
        edits.add(edited -> edited.at(instruction, DetailEdits::makePlain));
      }
      if (instruction.operandCount() == 2 && instruction.operand(1) instanceof IntConstant old) {
        Complexity.simpler(old).forEach(value -> edits.add(replacing(instruction, old, value)));
      } else if (instruction.operandCount() == 2
          && instruction.operand(1) instanceof FloatConstant old) {
        edits.add(replacing(instruction, old, FloatConstant.of(old.bits(), 0)));
        edits.add(replacing(instruction, old, ValueConversions.one(old.bits())));
      } else if (instruction.opcode() == G_SHUFFLE_VECTOR
          && instruction.operand(3) instanceof ShuffleMask old) {
        for (int lane = 0; lane < old.lanes().size(); lane++) {
          List<Integer> lanes = new ArrayList<>(old.lanes());
          lanes.set(lane, 0);
          edits.add(replacing(instruction, old, new ShuffleMask(lanes)));
        }
      }
    }
    return edits;
  }

  static List<Edit> inputs(CurrentCase base) {
    List<Edit> edits = new ArrayList<>();
    for (RegisterValue old : base.input.registers()) {
      Complexity.simpler(IntConstant.of(old.register().bits(), MirComplexity.unsigned(old)))
          .map(value -> RegisterValue.of(old.register(), value.bigUnsigned()))
          .forEach(value -> edits.add(edited -> setInput(edited, old, value)));
    }
    edits.add(edited -> removePatches(edited, patch -> true));
    base.input
        .patches()
        .forEach(patch -> edits.add(edited -> removePatches(edited, patch::equals)));
    return edits;
  }

  /** Of several edits to one constant or register, only the first applies. */
  private static Edit replacing(Instruction instruction, Operand old, Operand simpler) {
    int last = instruction.operandCount() - 1;
    return edited ->
        edited.at(
            instruction,
            at -> at.setOperand(last, old.equals(at.operand(last)) ? simpler : at.operand(last)));
  }

  private static void setInput(EditedCase edited, RegisterValue old, RegisterValue value) {
    if (edited.input.valueOf(old.register()).equals(old)) {
      edited.setInput(value);
    }
  }

  private static void removePatches(EditedCase edited, Predicate<MemoryPatch> unwanted) {
    List<MemoryPatch> kept = edited.input.patches().stream().filter(unwanted.negate()).toList();
    edited.input = new Input(edited.input.registers(), kept);
  }

  private static void makePlain(Instruction instruction) {
    MemoryAccess old = instruction.access();
    int direction = old.attributes() & (Attribute.LOAD.mask() | Attribute.STORE.mask());
    instruction.setAccesses(
        List.of(
            new MemoryAccess(
                old.type(),
                old.alignment(),
                direction,
                old.ordering(),
                List.of(),
                old.addressSpace())));
  }

  private static void clearStageAndBanks(EditedCase edited) {
    edited.function.properties().retainAll(List.of(Property.TRACKS_REG_LIVENESS));
    for (int id = 0; id < edited.function.registerCount(); id++) {
      edited.function.register(id).setBank(null);
    }
  }

  private static void reassignRegisters(EditedCase edited, boolean keepsBanks) {
    Input input = edited.input;
    ArgumentAndResultCopies.reassignRegisters(
        edited,
        copy -> MirComplexity.unsigned(input.valueOf((PhysicalRegister) copy.operand(1))),
        keepsBanks);
  }
}
