package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a new function from a seed, with one small edit for each of the first few records. */
final class SeedMutator {
  private static final int MOST_EDITS = 5;

  private final ByteChoices choices;
  private final FunctionProfile profile;
  private final IntegerConstants constants;

  SeedMutator(ByteChoices choices, FunctionProfile profile) {
    this.choices = choices;
    this.profile = profile;
    constants = new IntegerConstants(choices);
  }

  /** Null where the edits spoil the function. */
  @Nullable MachineFunction of(MachineFunction seed) {
    MachineFunction function = seed.copy();
    List<Instruction> generic = new ArrayList<>();
    for (Block block : function.blocks()) {
      block.forEach(generic::add);
    }
    generic.removeIf(
        at -> !at.is(Trait.GENERIC) || at.isPhi() || at.defCount() == at.explicitCount());
    for (int left = choices.between(1, MOST_EDITS); left > 0 && !generic.isEmpty(); left--) {
      choices.nextRecord();
      edit(generic.get(choices.below(generic.size())));
    }
    return Verifier.verify(function).isEmpty() ? function : null;
  }

  private void edit(Instruction at) {
    int index = choices.between(at.defCount(), at.explicitCount() - 1);
    Operand operand = at.operand(index);
    if (operand instanceof IntConstant old) {
      at.setOperand(
          index,
          choices.flip(SEED_CONSTANT_REDRAWN)
              ? constants.any(old.bits())
              : IntConstant.of(old.bits(), old.signed() + choices.between(-2, 2)));
    } else if (operand instanceof FloatConstant old) {
      at.setOperand(index, FloatConstants.any(old.bits(), choices));
    } else if (operand instanceof IntPredicate || operand instanceof FloatPredicate) {
      at.setOperand(index, choices.oneOf(operand.getClass().getEnumConstants()));
    } else if (operand instanceof ShuffleMask old) {
      at.setOperand(
          index,
          new ShuffleMask(ShuffleMasks.any(old.lanes().size(), at.type(1).lanes(), choices)));
    } else if (operand instanceof VirtualRegister value && value.type().element().isScalar()) {
      editUse(at, index, value);
    }
  }

  private void editUse(Instruction at, int index, VirtualRegister value) {
    GenericOpcode opcode = (GenericOpcode) at.opcode();
    Type type = value.type();
    Builder builder = new Builder(at.block()).before(at);
    switch (choices.pick(Decision.SEED_EDIT)) {
      case EDIT_OPCODE -> {
        at.setOpcode(profile.siblingOf(opcode));
        at.setFlags(0);
      }
      case EDIT_FLAGS -> at.setFlags(at.flags() == 0 ? profile.flags(opcode) : 0);
      case EDIT_TO_EARLIER_VALUE -> at.setOperand(index, earlierValue(at, value));
      case EDIT_TO_CONSTANT ->
          at.setOperand(
              index,
              type.isVector()
                  ? value
                  : builder.build(G_CONSTANT, type, constants.any(type.bits())));
      default ->
          at.setOperand(
              index, builder.binary(profile.siblingOf(G_ADD), value, earlierValue(at, value)));
    }
  }

  private VirtualRegister earlierValue(Instruction user, VirtualRegister like) {
    VirtualRegister found = like;
    for (Instruction at = user.previous();
        at != null && (found == like || choices.flip(SEED_OPERAND_FROM_FURTHER_BACK));
        at = at.previous()) {
      if (at.defCount() > 0
          && at.operand(0) instanceof VirtualRegister value
          && value.type() == like.type()) {
        found = value;
      }
    }
    return found;
  }
}
