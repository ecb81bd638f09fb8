package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Collections;
import java.util.List;

/**
 * What a backend parses and selects.
 *
 * @param refusedWidths by opcode ordinal, a set of {@link WidthClass} ordinals
 * @param refusedFlags a set of flag masks
 * @param anyIndexType whether a lane's index may be narrower than a pointer
 */
public record SupportedOperations(
    List<Integer> refusedWidths, int refusedFlags, boolean anyIndexType) {
  public static final SupportedOperations EVERYTHING =
      new SupportedOperations(Collections.nCopies(GenericOpcode.values().length, 0), 0, true);

  /** From LLVM 19 on, the verifier takes only one type for a lane's index. */
  public static final SupportedOperations CURRENT_LLVM =
      new SupportedOperations(EVERYTHING.refusedWidths, 0, false);

  boolean admits(GenericOpcode opcode, WidthClass width) {
    return (refusedWidths.get(opcode.ordinal()) >> width.ordinal() & 1) == 0;
  }

  /**
   * Whether every instruction is admitted. The generator asks before it picks an opcode, but not
   * for the casts and guards around it.
   */
  public boolean admits(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.opcode() instanceof GenericOpcode opcode && !admits(opcode, WidthClass.of(at))) {
          return false;
        }
      }
    }
    return true;
  }
}
