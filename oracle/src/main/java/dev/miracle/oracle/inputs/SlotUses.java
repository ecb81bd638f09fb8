package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.OwnIntrinsic;
import java.util.BitSet;
import java.util.List;

/** What the operations further on take each slot for: lanes of which width, and floats or not. */
final class SlotUses {
  private final SlotInspector probe;
  private final int[] laneWidths;
  private final int[] floatWidths;
  private final BitSet bfloats = new BitSet();

  SlotUses(SlotInspector probe) {
    this.probe = probe;
    laneWidths = new int[probe.slotCount()];
    floatWidths = new int[probe.slotCount()];
    List<Operation> operations = probe.operations();
    for (int i = operations.size() - 1; i >= 0; i--) {
      if (operations.get(i).opcode() instanceof GenericOpcode opcode) {
        note(operations.get(i), opcode);
      }
    }
  }

  int laneWidth(int slot) {
    if (isFloat(slot)) {
      return floatWidths[slot];
    }
    return laneWidths[slot] == 0 ? probe.type(slot).element().bits() : laneWidths[slot];
  }

  /** For a slot that is a float. */
  int exponentBits(int slot) {
    return FloatPatterns.exponentBits(bfloats.get(slot) ? Float.SIZE : floatWidths[slot]);
  }

  boolean isFloat(int slot) {
    return floatWidths[slot] != 0;
  }

  private void note(Operation operation, GenericOpcode opcode) {
    for (int i = 0; i < floatUses(operation, opcode); i++) {
      int width = probe.type(operation.use(i)).element().bits();
      floatWidths[operation.use(i)] = FloatPatterns.isFormat(width) ? width : 0;
    }
    if (operation.intrinsic() == OwnIntrinsic.BFLOAT_WIDEN) {
      floatWidths[operation.use(0)] = Short.SIZE;
      bfloats.set(operation.use(0));
    }
    switch (opcode) {
      case COPY, G_BITCAST -> {
        laneWidths[operation.use(0)] = laneWidth(operation.def(0));
        passOn(operation, 0, 1);
      }
      case G_TRUNC, G_FREEZE, G_DUP, G_UNMERGE_VALUES, G_EXTRACT_VECTOR_ELT ->
          passOn(operation, 0, 1);
      case G_INSERT_VECTOR_ELT -> passOn(operation, 0, 2);
      case G_SELECT -> passOn(operation, 1, 3);
      case G_PHI, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_SHUFFLE_VECTOR ->
          passOn(operation, 0, operation.useCount());
      default -> {}
    }
  }

  private void passOn(Operation operation, int firstUse, int endUse) {
    for (int def = 0; def < operation.defCount(); def++) {
      for (int i = firstUse; i < endUse && isFloat(operation.def(def)); i++) {
        floatWidths[operation.use(i)] = floatWidths[operation.def(def)];
        bfloats.set(operation.use(i), bfloats.get(operation.def(def)));
      }
    }
  }

  /** How many of the first uses are floats. */
  private static int floatUses(Operation operation, GenericOpcode opcode) {
    if (opcode.has(OpcodeFact.FROM_INTEGER)) {
      return 0;
    }
    return switch (opcode) {
      case G_FLDEXP, G_FPOWI -> 1;
      case G_FCMEQ, G_FCMGE, G_FCMGT -> operation.useCount();
      default ->
          opcode.domain() == Domain.FLOAT
                  || (opcode.isFloatReduction() && !opcode.has(OpcodeFact.INEXACT))
              ? operation.useCount()
              : 0;
    };
  }
}
