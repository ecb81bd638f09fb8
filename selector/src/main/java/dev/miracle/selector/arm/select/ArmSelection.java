package dev.miracle.selector.arm.select;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.select.FlagForms;
import dev.miracle.selector.select.FlagReuse;
import dev.miracle.selector.select.SelectionHooks;
import dev.miracle.selector.select.Shapes;
import java.util.List;

/** What the Arm targets do before, ahead of and after their rules. */
public final class ArmSelection implements SelectionHooks {
  /** The classes that values get by default, each of registers that every instruction admits. */
  public static final List<RegisterClass> SAFE_CLASSES = List.of(rGPR, SPR, DPR_VFP2, MQPR, VCCR);

  private static final Extension[] NO_EXTENSIONS = {};

  private final Arm machine;
  private final Extension[] extensions;
  private final FlagForms flags;
  private final LongMultiplies multiplies;

  public ArmSelection(Arm machine, List<Extension> extensions) {
    this.machine = machine;
    flags = new ArmFlags(machine.instructions());
    multiplies = new LongMultiplies(machine.instructions());
    this.extensions = extensions.toArray(new Extension[0]);
  }

  /** A pseudo-operation concerns only the rules. */
  private Extension[] consultedOn(Instruction instruction) {
    return instruction.opcode() instanceof GenericOpcode ? extensions : NO_EXTENSIONS;
  }

  @Override
  public void lower(Instruction instruction, Builder builder) {
    for (Extension extension : consultedOn(instruction)) {
      extension.lower(instruction, builder);
    }
    Shapes.simplify(instruction, builder, GPRB);
  }

  @Override
  public boolean selectEarly(Instruction instruction, Builder builder) {
    for (Extension extension : consultedOn(instruction)) {
      if (extension.selectEarly(instruction, builder)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean selectLate(Instruction instruction, Builder builder) {
    for (Extension extension : consultedOn(instruction)) {
      if (extension.selectLate(instruction, builder)) {
        return true;
      }
    }
    return new UnmatchedForms(machine, builder).select(instruction);
  }

  @Override
  public void finish(MachineFunction function) {
    for (Extension extension : extensions) {
      extension.finish(function);
    }
    for (Block block : function.blocks()) {
      multiplies.join(block);
    }
    FlagReuse.run(function, flags);
    for (int id = 0; id < function.registerCount(); id++) {
      narrowClass(function.register(id));
    }
  }

  /** The tables admit SP and PC wherever an encoding has room; no value is ever given them. */
  private static void narrowClass(VirtualRegister register) {
    RegisterClass type = register.registerClass();
    for (int i = 0; type != null && i < SAFE_CLASSES.size(); i++) {
      RegisterClass safe = SAFE_CLASSES.get(i);
      if (type.members().size() > safe.members().size() && type.contains(safe.members().get(0))) {
        register.setRegisterClass(safe);
        return;
      }
    }
  }
}
