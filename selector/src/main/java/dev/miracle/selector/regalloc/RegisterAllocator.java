package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Reachability;
import dev.miracle.selector.mir.StackObject;
import java.util.List;

/**
 * Turns selected SSA into code on physical registers. Afterwards the only generic opcodes are
 * {@code COPY}, and {@code SUBREG_TO_REG} and {@code INSERT_SUBREG} where they need an instruction.
 */
public final class RegisterAllocator {
  private RegisterAllocator() {}

  public static void allocate(MachineFunction function, RegisterFile file) {
    List<Block> reachable = Reachability.prune(function);
    DeadWrites.remove(function, reachable, file);
    Webs webs = new Webs(function);
    int firstPhiCarrier = SsaDestruction.run(function, reachable, webs, file);
    Timeline timeline = new Timeline(function);
    LiveRange[] ranges = Liveness.compute(timeline, webs, firstPhiCarrier);
    Coalescer.run(timeline, webs, ranges, file);
    Assignment assignment = Assignment.find(timeline, webs, ranges, file);
    StackObject[] slots =
        SpillSlots.assign(function, webs, ranges, assignment, file.stackAlignment());
    new Rewriter(webs, assignment, slots, file).rewrite(timeline);
    // The blocks' lists of live-in registers are not kept up from here on.
    function.properties().remove(MachineFunction.Property.TRACKS_REG_LIVENESS);
  }
}
