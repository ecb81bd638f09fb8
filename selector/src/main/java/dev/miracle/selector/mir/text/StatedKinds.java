package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kinds that the text of one function gives its registers. */
final class StatedKinds {
  private final Map<VirtualRegister, NumberKind> kinds = new HashMap<>();

  /** False if the register was given another kind before. */
  boolean state(VirtualRegister register, NumberKind kind) {
    return kind == NumberKind.ANY || kinds.computeIfAbsent(register, unused -> kind) == kind;
  }

  NumberKind of(VirtualRegister register) {
    return kinds.getOrDefault(register, NumberKind.ANY);
  }

  /** Hands the kinds to the instructions, so that llc gets them as they were written. */
  void applyTo(Scope scope) {
    MachineFunction function = scope.function();
    if (kinds.isEmpty()) {
      return;
    }
    boolean isLegalized = function.properties().contains(MachineFunction.Property.LEGALIZED);
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (changesOnlyKind(instruction)) {
          instruction.setOpcode(GenericOpcode.COPY);
        }
        List<NumberKind> stated = new ArrayList<>();
        boolean isComplete = true;
        for (int i = 0; i < instruction.operandCount(); i++) {
          VirtualRegister register = instruction.virtualAt(i);
          stated.add(register == null ? NumberKind.ANY : of(register));
          isComplete &=
              register == null
                  || kinds.containsKey(register)
                  || !NumberKind.INTEGER.fits(register.type());
        }
        if (stated.contains(NumberKind.BFLOAT) && OperandKinds.computesWithFloats(instruction)) {
          scope.omit(instruction.opcode().name() + " on bfloat (bf16)");
        }
        // The legalizer still makes values of no kind, but the translator does not.
        if (isComplete || isLegalized) {
          instruction.setStatedKinds(List.copyOf(stated));
        }
      }
    }
  }

  private boolean changesOnlyKind(Instruction instruction) {
    return instruction.opcode() == GenericOpcode.G_BITCAST
        && instruction.explicitCount() == 2
        && instruction.operand(0) instanceof VirtualRegister to
        && instruction.operand(1) instanceof VirtualRegister from
        && to.type() == from.type()
        && of(to) != of(from);
  }
}
