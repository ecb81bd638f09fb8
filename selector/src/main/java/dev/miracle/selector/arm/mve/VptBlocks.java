package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.arm.isa.Registers.VPR;

import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import org.jspecify.annotations.Nullable;

/**
 * An instruction is masked only by a {@code VPST} or {@code VPT} before it, each of which reaches
 * up to four. This runs last, so that nothing can come between them.
 */
final class VptBlocks {
  private static final int LONGEST = 4;
  private static final String COMPARE = "MVE_VCMP";

  private VptBlocks() {}

  static void run(MachineFunction function, InstructionSet instructions) {
    for (Block block : function.blocks()) {
      Instruction at = block.first();
      while (at != null) {
        Instruction first = at;
        int length = 0;
        for (; at != null && length < LONGEST && isMasked(at); at = at.next()) {
          length++;
        }
        if (length == 0) {
          at = first.next();
        } else {
          open(first, Immediate.of(1 << LONGEST - length), instructions);
        }
      }
    }
  }

  private static void open(Instruction first, Immediate extent, InstructionSet instructions) {
    Builder builder = new Builder(first.block()).before(first);
    Instruction compare = unmaskedComparison(first.previous());
    if (compare == null) {
      builder.insert(instructions.get("MVE_VPST").with(extent));
      return;
    }
    String form = compare.opcode().name().substring(COMPARE.length());
    int lanes = form.contains("32") ? 4 : form.contains("16") ? 8 : 16;
    builder.insert(
        instructions
            .get("MVE_VPTv" + lanes + form)
            .with(extent, compare.operand(1), compare.operand(2), compare.operand(3)));
    compare.remove();
  }

  private static @Nullable Instruction unmaskedComparison(@Nullable Instruction at) {
    return at != null && at.opcode().name().startsWith(COMPARE) && !isMasked(at) ? at : null;
  }

  /** The operands of such an instruction end with "then", the mask and a loop counter. */
  private static boolean isMasked(Instruction at) {
    int mask = at.explicitCount() - 2;
    return mask > 0
        && at.operand(mask) == VPR
        && at.operand(mask - 1) instanceof Immediate then
        && then.value() != 0;
  }
}
